// Where particles are kept: in blocks of 16, one row for each of their values, chained into one list for each emitter.
// A block holds one emitter's particles alone, so a kernel has one transform, one drag and one set of curves at a time.
#ifndef GCORE_PARTICLE_STORAGE_H
#define GCORE_PARTICLE_STORAGE_H

#include "../base/bytes.h"
#include "../base/cpu.h"

enum { BLOCK = MAX_FLOAT_LANES };
// In no list: new and dying particles pass through it. As a link it means none.
enum { STAGE = 0 };

// A block's parts lie in separate arrays, so that a pass brings only those that it reads into the cache.
typedef struct vector_rows {
    float xyz[3][BLOCK];
} vector_rows;

typedef struct timing_rows {
    float born[BLOCK];     // on its group's clock; an age is never summed
    float lifetime[BLOCK]; // infinite for ever; within a step, minus the age at which a force killed it
} timing_rows;

typedef struct size_row {
    float lanes[BLOCK];
} size_row;

typedef struct word_row {
    uint32_t lanes[BLOCK];
} word_row;

// From the highest bit, a heading is the angle as a share of a turn, a rough up, and a rough forward. A spin is a float
// whose lowest byte is where in the sprite sheet the particle starts.
enum { ANGLE_SHIFT = 18, UP_SHIFT = 9, ROUGH_BITS = 3, ROUGH_MOST = 3, FRAME_PHASE_MASK = 0xFF };
typedef struct detail_rows {
    uint32_t tag[BLOCK], heading[BLOCK], spin[BLOCK];
} detail_rows;

// As it stood at birth or at the group's latest rebase. A step never touches it: outputs evaluate the closed form.
typedef struct swirl_rows {
    float radial[3][BLOCK], tangent[3][BLOCK];
    float radius[BLOCK], side_speed[BLOCK], circle_speed[BLOCK];
} swirl_rows;

// The greatest magnitudes stored. Each is so far above what one step adds to it that rounding keeps it from growing.
#define MAX_SPEED 0x1p70F
#define MAX_DISTANCE 0x1p107F
#define MAX_AGE 0x1p37F
#define MIN_LIFETIME 0x1p-100F

typedef struct storage {
    vector_rows *center, *velocity;
    timing_rows *timing;
    size_row *size;
    word_row *color;
    detail_rows *detail;
    swirl_rows *swirl; // NULL with GCORE_PARTICLES_NO_SWIRL
    word_row *serials; // in order of entry, and wrapping; NULL without GCORE_PARTICLES_REPLACE_OLDEST
    uint32_t *next, *previous;
    uint32_t first_free; // chained through `next`
    uint32_t used;       // blocks from here on have never been touched
} storage;

// `count` particles, from the start of `block` on along its list.
typedef struct span {
    uint32_t block, count;
} span;

// A list in which every block but the last is full.
typedef struct chain {
    uint32_t head, tail, count;
    bool swirls; // whether the swirl rows are in use
} chain;

typedef struct place {
    size_t block, lane;
} place;

// A row is one cache line.
static ALWAYS_INLINE void prefetch_rows(const void *rows, size_t size) {
    for (size_t row = 0; row < size; row += BLOCK * sizeof(float)) PREFETCH((const uint8_t *)rows + row);
}
#define PREFETCH_PART(part) prefetch_rows(&(part), sizeof(part))

static ALWAYS_INLINE void prefetch_block(const storage *store, bool swirls, size_t block) {
    PREFETCH_PART(store->center[block]);
    PREFETCH_PART(store->velocity[block]);
    PREFETCH_PART(store->size[block]);
    PREFETCH_PART(store->color[block]);
    PREFETCH_PART(store->detail[block]);
    if (swirls) PREFETCH_PART(store->swirl[block]);
}

// Every link is the index of some block, even past the end of a list, so a prefetch may run ahead unchecked.
static inline uint32_t follow_links(const uint32_t *links, uint32_t block, uint32_t count) {
    while (count-- > 0) block = links[block];
    return block;
}

static ALWAYS_INLINE void copy_lane(void *parts, size_t part_size, place to, place from) {
    uint8_t *target = (uint8_t *)parts + to.block * part_size + to.lane * sizeof(float);
    const uint8_t *source = (uint8_t *)parts + from.block * part_size + from.lane * sizeof(float);
    for (size_t row = 0; row < part_size; row += BLOCK * sizeof(float)) store_u32(target + row, load_u32(source + row));
}

static ALWAYS_INLINE void copy_particle(const storage *store, bool swirls, place to, place from) {
    copy_lane(store->center, sizeof(vector_rows), to, from);
    copy_lane(store->velocity, sizeof(vector_rows), to, from);
    copy_lane(store->timing, sizeof(timing_rows), to, from);
    copy_lane(store->size, sizeof(size_row), to, from);
    copy_lane(store->color, sizeof(word_row), to, from);
    copy_lane(store->detail, sizeof(detail_rows), to, from);
    if (swirls) copy_lane(store->swirl, sizeof(swirl_rows), to, from);
    if (store->serials != NULL) copy_lane(store->serials, sizeof(word_row), to, from);
}

// Kernels run over a block's unused lanes too, so these must hold numbers.
void gcore_particles_zero_block(const storage *store, uint32_t block);
// Forgets every list.
void gcore_particles_reset_storage(storage *store);
// Links one more block to a list whose blocks are all full. There is always one to spare for each list.
uint32_t gcore_particles_add_block(storage *store, chain *list);
// Frees all of a list's blocks.
void gcore_particles_empty_chain(storage *store, chain *list);
// Puts a list's swirl rows to use, with no swirl for the particles that it has.
void gcore_particles_begin_swirl(const storage *store, chain *list);

// Fills a particle's place with the last of its list.
static ALWAYS_INLINE void remove_particle(storage *store, chain *list, place hole) {
    place last = {list->tail, --list->count % BLOCK};
    copy_particle(store, list->swirls, hole, last);
    if (last.lane > 0) return;
    list->tail = store->previous[last.block];
    store->next[last.block] = store->first_free;
    store->first_free = (uint32_t)last.block;
}

#endif
