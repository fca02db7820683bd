// A pool's memory: tables that move as they grow, and chunks of items that never do.
#include "../base/bytes.h"
#include "pool.h"

enum { FIRST_CHUNK_BYTES = 16384 };

// The tables grow 64 slots at a time, which is one word of `live_bits`.
static size_t table_bytes_per_word(const gcore_pool *pool) {
    size_t per_slot = sizeof(pool_slot) + 2 * sizeof(uint32_t) + (pool->recycles ? sizeof(age_links) : 0);
    return 64 * per_slot + sizeof(uint64_t);
}

static void free_tables(gcore_pool *pool) {
    gcore_deallocate(&pool->desc.allocator, pool->slots, bit_words(pool->slot_capacity), table_bytes_per_word(pool),
                     CACHE_LINE);
}

gcore_status gcore_pool_grow_tables(gcore_pool *pool, uint32_t slot_count) {
    if (slot_count <= pool->slot_capacity) return GCORE_OK;
    ENSURE(slot_count <= HANDLE_MAX_SLOTS, GCORE_ERR_LIMIT, "the pool has run out of handles");
    uint32_t wanted = gcore_grown_capacity(pool->slot_capacity, slot_count);
    uint32_t words = bit_words(min_u32(wanted, slot_count <= pool->item_limit ? pool->item_limit : HANDLE_MAX_SLOTS));
    pool_slot *slots = gcore_allocate_zeroed(&pool->desc.allocator, words, table_bytes_per_word(pool), CACHE_LINE);
    if (slots == NULL) return GCORE_ERR_MEMORY;

    uint32_t capacity = words * 64;
    uint64_t *live_bits = (void *)(slots + capacity);
    uint32_t *idle = (void *)(live_bits + words);
    uint32_t *vacant = idle + capacity;
    age_links *ages = pool->recycles ? (void *)(vacant + capacity) : NULL;
    copy_bytes(slots, pool->slots, pool->slot_count * sizeof *slots);
    copy_bytes(live_bits, pool->live_bits, bit_words(pool->slot_count) * sizeof *live_bits);
    copy_bytes(idle, pool->idle, pool->idle_count * sizeof *idle);
    copy_bytes(vacant, pool->vacant, pool->vacant_count * sizeof *vacant);
    if (ages != NULL) copy_bytes(ages, pool->ages, pool->slot_count * sizeof *ages);
    free_tables(pool);
    pool->slots = slots;
    pool->live_bits = live_bits;
    pool->idle = idle;
    pool->vacant = vacant;
    pool->ages = ages;
    pool->slot_capacity = capacity;
    return GCORE_OK;
}

// Covers the slots from `start` up to `stop` with chunks that double, and returns the chunk after the last.
static item_chunk *plan_doubling(item_chunk *chunk, uint32_t start, uint32_t stop, uint32_t first_count) {
    for (uint32_t first = start; first < stop; first += chunk++->count)
        *chunk = (item_chunk){.first = first, .count = min_u32(max_u32(first - start, first_count), stop - first)};
    return chunk;
}

void gcore_pool_plan_chunks(gcore_pool *pool) {
    pool->first_chunk_bits = highest_bit(max_u32(FIRST_CHUNK_BYTES / pool->stride, 1));
    uint32_t first_count = UINT32_C(1) << pool->first_chunk_bits;
    item_chunk *overflow = plan_doubling(pool->chunks, 0, pool->item_limit, first_count);
    plan_doubling(overflow, pool->item_limit, HANDLE_MAX_SLOTS, first_count);
}

static uint32_t doublings_before(const gcore_pool *pool, uint32_t offset) {
    return highest_bit((uint64_t)(offset >> pool->first_chunk_bits) << 1 | 1);
}

static uint32_t chunk_number(const gcore_pool *pool, uint32_t index) {
    if (index < pool->item_limit) return doublings_before(pool, index);
    return doublings_before(pool, pool->item_limit - 1) + 1 + doublings_before(pool, index - pool->item_limit);
}

const item_chunk *gcore_pool_chunk_of(const gcore_pool *pool, uint32_t index) {
    return &pool->chunks[chunk_number(pool, index)];
}

static size_t chunk_bytes(const gcore_pool *pool, const item_chunk *chunk) {
    return (size_t)chunk->count * pool->stride;
}

// So that an item the size of a cache line fills one, not two.
static size_t chunk_alignment(const gcore_pool *pool) { return max_u32(pool->alignment, CACHE_LINE); }

// The address of a slot's item, or NULL if its chunk cannot be allocated.
void *gcore_pool_place_item(gcore_pool *pool, uint32_t index) {
    uint32_t number = chunk_number(pool, index);
    item_chunk *chunk = &pool->chunks[number];
    if (chunk->memory == NULL) {
        chunk->memory = gcore_allocate(&pool->desc.allocator, chunk->count, pool->stride, chunk_alignment(pool));
        if (chunk->memory == NULL) return NULL;
        if (pool->poisons) poison(chunk->memory, chunk_bytes(pool, chunk));
        pool->chunk_count = max_u32(pool->chunk_count, number + 1);
    }
    return chunk->memory + (size_t)(index - chunk->first) * pool->stride;
}

// Largest chunk first: half of all items are in it, so a search tries about two.
gcore_status gcore_pool_find_item(const gcore_pool *pool, const void *item, uint32_t *index) {
    REQUIRE(item != NULL, "item is NULL");
    for (uint32_t number = pool->chunk_count; number-- > 0;) {
        const item_chunk *chunk = &pool->chunks[number];
        uintptr_t offset = (uintptr_t)item - (uintptr_t)chunk->memory;
        if (chunk->memory == NULL || offset >= chunk_bytes(pool, chunk)) continue;
        REQUIRE(offset % pool->stride == 0, "item points inside an item, not at its start");
        *index = chunk->first + (uint32_t)(offset / pool->stride);
        ENSURE(*index < pool->slot_count && is_live(pool->slots[*index].generation), GCORE_ERR_STALE,
               "item is not lent out");
        return GCORE_OK;
    }
    return fail(GCORE_ERR_ARGUMENT, "item does not belong to this pool");
}

static void free_chunk(gcore_pool *pool, item_chunk *chunk) {
    if (chunk->memory == NULL) return;
    if (pool->poisons) unpoison(chunk->memory, chunk_bytes(pool, chunk));
    gcore_deallocate(&pool->desc.allocator, chunk->memory, chunk->count, pool->stride, chunk_alignment(pool));
    chunk->memory = NULL;
}

static bool holds_items(const gcore_pool *pool, const item_chunk *chunk) {
    uint32_t stop = min_u32(chunk->first + chunk->count, pool->slot_count);
    for (uint32_t index = chunk->first; index < stop; index++)
        if (pool->slots[index].item != NULL) return true;
    return false;
}

void gcore_pool_free_empty_chunks(gcore_pool *pool) {
    for (uint32_t number = 0; number < pool->chunk_count; number++)
        if (!holds_items(pool, &pool->chunks[number])) free_chunk(pool, &pool->chunks[number]);
}

void gcore_pool_free_storage(gcore_pool *pool) {
    for (uint32_t number = 0; number < pool->chunk_count; number++) free_chunk(pool, &pool->chunks[number]);
    free_tables(pool);
}

uint64_t gcore_pool_bytes_held(const gcore_pool *pool) {
    uint64_t bytes = sizeof *pool + (uint64_t)bit_words(pool->slot_capacity) * table_bytes_per_word(pool);
    for (uint32_t number = 0; number < pool->chunk_count; number++)
        if (pool->chunks[number].memory != NULL) bytes += chunk_bytes(pool, &pool->chunks[number]);
    return bytes;
}
