// A bus whose listeners have letters for names, write them on a trail, and do whatever else a test asks of them.
#ifndef TESTS_EVENT_STAGE_H
#define TESTS_EVENT_STAGE_H

#include "check.h"
#include "heap.h"
#include <gamecore/event.h>

typedef struct stage stage;
typedef struct actor actor;
typedef void cue(actor *self, const void *payload);

struct actor {
    stage *on;
    char letter;
    gcore_handle subscription;
    cue *then;     // runs after the letter is written
    actor *target; // for the cue to use
};

struct stage {
    test_heap heap;
    gcore_bus *bus;
    gcore_channel *channel; // "main", with a payload of one int
    actor actors[26];
    char trail[256];
    uint32_t tally;
};

void stage_open(stage *s, uint32_t channel_flags);
// Destroys the bus unless `s->bus` is NULL, and checks that nothing leaked.
void stage_close(stage *s);
gcore_channel *add_channel(gcore_bus *bus, const char *name, uint32_t payload_size, uint32_t flags);

static inline actor *actor_called(stage *s, char letter) { return &s->actors[letter - 'A']; }
void perform(const void *payload, void *self);
// Subscribes the actors to the main channel.
void join(stage *s, const char *letters);
void join_with(stage *s, char letter, int32_t priority, uint32_t flags);
void note(stage *s, char letter);

// Each compares the trail and clears it.
void expect_trail(stage *s, const char *expected);
void expect_emit(stage *s, const char *expected);
void expect_flush(stage *s, const char *expected);

static inline gcore_status emit_int(gcore_channel *channel, int value) {
    return gcore_channel_emit(channel, &value, sizeof value);
}
static inline gcore_status post_int(gcore_channel *channel, int value) {
    return gcore_channel_post(channel, &value, sizeof value);
}
gcore_channel_info info_of(const gcore_channel *channel);

typedef struct snapshot {
    size_t size;
    uint8_t bytes[16384];
} snapshot;
snapshot snapshot_of(const gcore_bus *bus);
void assert_queue_is(const gcore_bus *bus, const snapshot *expected);

#endif
