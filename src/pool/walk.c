// Walks over the live items. They go by a bitmap, in slot order, which is also the order of memory.
#include "pool.h"

extern inline void *gcore_pool_next(const gcore_pool *pool, gcore_pool_cursor *cursor);

// A walk that hooks and visitors may disturb: it holds no pointer, and looks at a slot only when its turn comes.
typedef struct slot_walk {
    uint64_t horizon, pending;
    uint32_t next_word, word_count;
} slot_walk;

static slot_walk start_walk(const gcore_pool *pool) {
    return (slot_walk){.horizon = pool->acquires, .word_count = bit_words(pool->slot_count)};
}

static ALWAYS_INLINE bool next_slot(const gcore_pool *pool, slot_walk *walk, uint32_t *index) {
    for (;;) {
        while (walk->pending == 0) {
            if (walk->next_word == walk->word_count) return false;
            walk->pending = pool->live_bits[walk->next_word++];
        }
        *index = (walk->next_word - 1) * 64 + lowest_bit(walk->pending);
        walk->pending &= walk->pending - 1;
        const pool_slot *slot = &pool->slots[*index];
        if (LIKELY(is_live(slot->generation) && slot->loan < walk->horizon)) return true;
    }
}

gcore_status gcore_pool_each(gcore_pool *pool, gcore_pool_item_fn *visit, void *user) {
    TRY(check_may_acquire(pool));
    REQUIRE(visit != NULL, "visit is NULL");
    slot_walk walk = start_walk(pool);
    for (uint32_t index; !is_doomed(pool) && next_slot(pool, &walk, &index);) {
        enter_callback(pool);
        visit(pool->slots[index].item, make_handle(index, pool->slots[index].generation), user);
        leave_callback(pool);
    }
    return finish_call(pool, GCORE_OK);
}

void gcore_pool_release_live_items(gcore_pool *pool) {
    slot_walk walk = start_walk(pool);
    for (uint32_t index; next_slot(pool, &walk, &index);) gcore_pool_release_slot(pool, index);
}

gcore_status gcore_pool_release_all(gcore_pool *pool) {
    TRY(check_may_release(pool));
    gcore_pool_release_live_items(pool);
    return finish_call(pool, GCORE_OK);
}

uint32_t gcore_pool_list(const gcore_pool *pool, gcore_handle *handles, void **items, uint32_t capacity) {
    REQUIRE_OR(0, pool != NULL, "pool is NULL");
    REQUIRE_OR(0, handles != NULL || items != NULL || capacity == 0,
               "handles and items are both NULL, but capacity is not 0");
    slot_walk walk = start_walk(pool);
    for (uint32_t listed = 0, index; listed < capacity && next_slot(pool, &walk, &index); listed++) {
        if (handles != NULL) handles[listed] = make_handle(index, pool->slots[index].generation);
        if (items != NULL) items[listed] = pool->slots[index].item;
    }
    return live_count(pool);
}

// Of the `candidates` among the slots from `first` on, those whose loans began before `horizon` and still last.
static uint64_t still_due(const gcore_pool *pool, uint32_t first, uint64_t candidates, uint64_t horizon) {
    uint64_t due = candidates & pool->live_bits[first / 64] >> first % 64;
    if (LIKELY(pool->acquires == horizon)) return due;
    for (uint64_t left = due; left != 0; left &= left - 1)
        if (pool->slots[first + lowest_bit(left)].loan >= horizon) due &= ~slot_bit(lowest_bit(left));
    return due;
}

// A block lies within one word of the bitmap and one chunk.
static void enter_block(const gcore_pool *pool, gcore_pool_cursor *cursor) {
    uint32_t first = cursor->after;
    const item_chunk *chunk = gcore_pool_chunk_of(pool, first);
    uint32_t count = min_u32(64 - first % 64, chunk->first + chunk->count - first);
    cursor->first = first;
    cursor->after = first + count;
    cursor->pending = still_due(pool, first, UINT64_MAX >> (64 - count), cursor->horizon);
    if (cursor->pending != 0) cursor->block = chunk->memory + (size_t)(first - chunk->first) * pool->stride;
}

uint32_t gcore_pool_advance(const gcore_pool *pool, gcore_pool_cursor *cursor) {
    REQUIRE_OR(0, pool != NULL, "pool is NULL");
    REQUIRE_OR(0, cursor != NULL, "cursor is NULL");
    if (cursor->watch == NULL) {
        REQUIRE_OR(0, IS_ZEROED(*cursor), "cursor must start zeroed");
        *cursor = (gcore_pool_cursor){.horizon = pool->acquires, .watch = &pool->releases, .stride = pool->stride};
    }
    REQUIRE_OR(0, cursor->watch == &pool->releases, "cursor belongs to a walk over another pool");
    cursor->seen = pool->releases;
    if (cursor->pending != 0) cursor->pending = still_due(pool, cursor->first, cursor->pending, cursor->horizon);
    while (cursor->pending == 0) {
        if (cursor->after >= pool->slot_count) return 0;
        enter_block(pool, cursor);
    }
    return 1;
}
