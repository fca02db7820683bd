// The listeners and assertions behind stage.h.
#include "stage.h"

#include <string.h>

gcore_channel *add_channel(gcore_bus *bus, const char *name, uint32_t payload_size, uint32_t flags) {
    gcore_channel *channel =
        gcore_channel_create(bus, &(gcore_channel_desc){.name = name, .payload_size = payload_size, .flags = flags});
    assert_non_null(channel);
    return channel;
}

void stage_open(stage *s, uint32_t channel_flags) {
    *s = (stage){0};
    s->bus = gcore_bus_create(&(gcore_bus_desc){.allocator = heap_allocator(&s->heap)});
    s->channel = add_channel(s->bus, "main", sizeof(int), channel_flags);
    for (size_t i = 0; i < COUNT_OF(s->actors); i++) s->actors[i] = (actor){.on = s, .letter = (char)('A' + i)};
}

void stage_close(stage *s) {
    gcore_bus_destroy(s->bus);
    assert_int_equal(s->heap.live_blocks, 0);
}

void note(stage *s, char letter) {
    size_t length = strlen(s->trail);
    assert_true(length + 1 < sizeof s->trail);
    s->trail[length] = letter;
}

void perform(const void *payload, void *self) {
    actor *player = self;
    note(player->on, player->letter);
    if (player->then != NULL) player->then(player, payload);
}

void join_with(stage *s, char letter, int32_t priority, uint32_t flags) {
    actor *joining = actor_called(s, letter);
    joining->subscription = gcore_channel_subscribe_with(s->channel, perform, joining, priority, flags);
    assert_int_not_equal(joining->subscription, 0);
}

void join(stage *s, const char *letters) {
    for (; *letters != '\0'; letters++) join_with(s, *letters, 0, 0);
}

void expect_trail(stage *s, const char *expected) {
    assert_string_equal(s->trail, expected);
    memset(s->trail, 0, sizeof s->trail);
}

void expect_emit(stage *s, const char *expected) {
    assert_ok(emit_int(s->channel, 0));
    expect_trail(s, expected);
}

void expect_flush(stage *s, const char *expected) {
    assert_ok(gcore_bus_flush(s->bus));
    expect_trail(s, expected);
}

gcore_channel_info info_of(const gcore_channel *channel) {
    gcore_channel_info info;
    assert_ok(gcore_channel_get_info(channel, &info));
    return info;
}

snapshot snapshot_of(const gcore_bus *bus) {
    snapshot taken;
    taken.size = gcore_bus_save(bus, taken.bytes, sizeof taken.bytes);
    assert_in_range(taken.size, 1, sizeof taken.bytes);
    return taken;
}

void assert_queue_is(const gcore_bus *bus, const snapshot *expected) {
    snapshot now = snapshot_of(bus);
    assert_int_equal(now.size, expected->size);
    assert_memory_equal(now.bytes, expected->bytes, now.size);
}
