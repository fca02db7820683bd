// One timer for each slot, on hierarchical timing wheels (G. Varghese and T. Lauck, "Hashed and Hierarchical Timing
// Wheels", 1987). A bucket is a bag of slot numbers, not a list through the agents, so the cache misses of emptying it
// overlap, and the timers alone are the state: cancelling is one store, and leaves an entry that is dropped when seen.
#ifndef GCORE_FSM_TIMERS_H
#define GCORE_FSM_TIMERS_H

#include "slot_set.h"

// A timer with this bit is later than any time. Its other bits are free to keep a number.
#define DISARMED (UINT64_C(1) << 63)

enum {
    NEAR_SHIFT = 22, // a bucket of the near wheel spans 6 ms, and the wheel 3 s
    NEAR_BITS = 9,
    NEAR_BUCKETS = 1 << NEAR_BITS,
    CHUNK_SIZE = 16, // a cache line: a link, then entries
};

typedef struct timer_wheels {
    uint64_t *timers;
    // A bucket is a stack of chunks. Its end is the place in `chunks` after its newest entry, or 0 if it is empty, and
    // the link of a chunk is the end that the bucket had before.
    uint32_t *ends, *chunks;
    uint64_t reached; // the time that the wheels have turned to
    uint32_t capacity;
    uint32_t room; // for entries; the wheels are rebuilt when out-of-date ones have used it up
    uint32_t first_idle_chunk, fresh_chunk;
} timer_wheels;

// How many words of memory the wheels take; `capacity` is a multiple of 64.
uint32_t gcore_fsm_timers_size(uint32_t capacity);

// Wheels whose timers are all disarmed. They need a rebuild before use.
timer_wheels gcore_fsm_timers_at(uint64_t *memory, uint32_t capacity);

// Enters every armed timer afresh, after `timers` was written directly.
void gcore_fsm_timers_rebuild(timer_wheels *wheels, uint64_t now);

// Disarms every timer that is at or before `limit`, keeping its deadline, and adds its slot to `due`. The limit never
// goes back.
void gcore_fsm_timers_expire(timer_wheels *wheels, uint64_t limit, slot_set *due);

// Enters an armed timer wherever it belongs.
void gcore_fsm_timers_enter(timer_wheels *wheels, uint32_t slot);

static inline void timer_arm(timer_wheels *wheels, uint32_t slot, uint64_t deadline) {
    wheels->timers[slot] = deadline;
    uint64_t bucket = deadline >> NEAR_SHIFT;
    uint32_t *end = &wheels->ends[bucket % NEAR_BUCKETS];
    if (LIKELY(bucket - (wheels->reached >> NEAR_SHIFT) < NEAR_BUCKETS && *end % CHUNK_SIZE != 0 && wheels->room > 0)) {
        wheels->room--;
        wheels->chunks[(*end)++] = slot;
    } else {
        gcore_fsm_timers_enter(wheels, slot);
    }
}

static inline void timer_disarm(timer_wheels *wheels, uint32_t slot, uint64_t kept) {
    wheels->timers[slot] = DISARMED | kept;
}

// The deadline, or the number that a disarmed timer keeps.
static inline uint64_t timer_value(const timer_wheels *wheels, uint32_t slot) {
    return wheels->timers[slot] & ~DISARMED;
}

#endif
