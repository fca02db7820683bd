// Puts timers in their buckets, and finds those that are due.
#include "timers.h"

// Beyond the near wheel, one bucket of each wheel spans the whole of the wheel before it.
enum { FAR_WHEELS = 6, FAR_BITS = 6, FAR_BUCKETS = 1 << FAR_BITS, BUCKETS = NEAR_BUCKETS + FAR_WHEELS * FAR_BUCKETS };
_Static_assert(NEAR_SHIFT + NEAR_BITS + FAR_WHEELS * FAR_BITS >= 63, "the last wheel reaches every deadline");
#define NO_CHUNK UINT32_MAX

typedef struct wheel {
    uint32_t shift, size, first;
} wheel;

static wheel wheel_at(uint32_t level) {
    if (level == 0) return (wheel){NEAR_SHIFT, NEAR_BUCKETS, 0};
    return (wheel){NEAR_SHIFT + NEAR_BITS + (level - 1) * FAR_BITS, FAR_BUCKETS,
                   NEAR_BUCKETS + (level - 1) * FAR_BUCKETS};
}

// The spare quarter pays for a rebuild: it takes that many cancelled timers to bring on the next.
static uint32_t entry_limit(uint32_t capacity) { return capacity + capacity / 4; }

// Each bucket may have a chunk that is not full, and two more are held while a bucket is emptied.
static uint32_t chunk_limit(uint32_t capacity) {
    return entry_limit(capacity) / (CHUNK_SIZE - 1) + min_u32(entry_limit(capacity), BUCKETS) + 2;
}

uint32_t gcore_fsm_timers_size(uint32_t capacity) {
    return capacity + (BUCKETS + chunk_limit(capacity) * CHUNK_SIZE) / 2;
}

timer_wheels gcore_fsm_timers_at(uint64_t *memory, uint32_t capacity) {
    for (uint32_t slot = 0; slot < capacity; slot++) memory[slot] = DISARMED;
    uint32_t *ends = (uint32_t *)(memory + capacity);
    return (timer_wheels){.timers = memory, .ends = ends, .chunks = ends + BUCKETS, .capacity = capacity};
}

static uint32_t take_chunk(timer_wheels *wheels) {
    uint32_t chunk = wheels->first_idle_chunk;
    if (chunk == NO_CHUNK) return CHUNK_SIZE * wheels->fresh_chunk++;
    wheels->first_idle_chunk = wheels->chunks[chunk];
    if (wheels->first_idle_chunk != NO_CHUNK) PREFETCH(wheels->chunks + wheels->first_idle_chunk);
    return chunk;
}

// The bucket on the finest wheel that reaches the deadline.
static ALWAYS_INLINE uint32_t bucket_for(const timer_wheels *wheels, uint64_t deadline) {
    if (deadline < wheels->reached) deadline = wheels->reached;
    for (uint32_t level = 0;; level++) {
        wheel on = wheel_at(level);
        if ((deadline >> on.shift) - (wheels->reached >> on.shift) < on.size)
            return on.first + (uint32_t)(deadline >> on.shift & (on.size - 1));
    }
}

static ALWAYS_INLINE void add_entry(timer_wheels *wheels, uint32_t slot) {
    uint32_t *end = &wheels->ends[bucket_for(wheels, wheels->timers[slot])];
    if (*end % CHUNK_SIZE == 0) {
        uint32_t chunk = take_chunk(wheels);
        wheels->chunks[chunk] = *end;
        *end = chunk + 1;
    }
    wheels->room--;
    wheels->chunks[(*end)++] = slot;
}

void gcore_fsm_timers_rebuild(timer_wheels *wheels, uint64_t now) {
    timer_wheels empty = *wheels; // a copy, which stores to the chunks cannot alias
    for (uint32_t bucket = 0; bucket < BUCKETS; bucket++) empty.ends[bucket] = 0;
    empty.reached = now;
    empty.room = entry_limit(empty.capacity);
    empty.first_idle_chunk = NO_CHUNK;
    empty.fresh_chunk = 0;
    for (uint32_t slot = 0; slot < empty.capacity; slot++)
        if (empty.timers[slot] < DISARMED) add_entry(&empty, slot);
    *wheels = empty;
}

void gcore_fsm_timers_enter(timer_wheels *wheels, uint32_t slot) {
    if (wheels->room > 0)
        add_entry(wheels, slot);
    else
        gcore_fsm_timers_rebuild(wheels, wheels->reached);
}

// A timer that is not due, in a bucket that time has got into, moves to a finer wheel. Any other has been cancelled,
// or set again with a new entry.
static void empty_bucket(timer_wheels *wheels, uint32_t bucket, uint32_t shift, slot_set due) {
    uint64_t *timers = wheels->timers;
    uint32_t *chunks = wheels->chunks;
    const uint64_t limit = wheels->reached;
    uint32_t end = wheels->ends[bucket];
    wheels->ends[bucket] = 0;
    while (end != 0) {
        uint32_t chunk = (end - 1) / CHUNK_SIZE * CHUNK_SIZE, next_end = chunks[chunk];
        PREFETCH(chunks + (next_end > 0 ? next_end - 1 : 0));
        wheels->room += end - chunk - 1;
        for (const uint32_t *entry = chunks + chunk + 1; entry != chunks + end; entry++) {
            uint32_t slot = *entry;
            if (LIKELY(timers[slot] <= limit)) {
                timers[slot] |= DISARMED;
                slot_set_add(&due, slot);
            } else if (timers[slot] >> shift == limit >> shift) {
                gcore_fsm_timers_enter(wheels, slot);
            }
        }
        chunks[chunk] = wheels->first_idle_chunk;
        wheels->first_idle_chunk = chunk;
        end = next_end;
    }
}

void gcore_fsm_timers_expire(timer_wheels *wheels, uint64_t limit, slot_set *due) {
    const uint64_t before = wheels->reached;
    wheels->reached = limit;
    for (uint32_t level = 0; level <= FAR_WHEELS; level++) {
        wheel on = wheel_at(level);
        uint64_t last = limit >> on.shift;
        // Only on the near wheel can the bucket that time was already in hold anything.
        uint64_t passed = min_u64(last - (before >> on.shift) + (level == 0), on.size);
        if (passed == 0) return;
        while (passed-- > 0) {
            uint32_t bucket = on.first + (uint32_t)((last - passed) & (on.size - 1));
            if (wheels->ends[bucket] != 0) empty_bucket(wheels, bucket, on.shift, *due);
        }
    }
}
