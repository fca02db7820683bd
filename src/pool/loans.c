// Lending items and taking them back. A pool with no hooks does either with no call at all.
#include "pool.h"

#include <string.h>

static const char STALE_HANDLE[] = "handle is stale: it names no live item of this pool";

// Makes the top idle item live, and returns its slot.
static ALWAYS_INLINE uint32_t begin_loan(gcore_pool *pool) {
    uint32_t index = pool->idle[--pool->idle_count];
    pool->slots[index].generation++;
    pool->slots[index].loan = pool->acquires++;
    if (UNLIKELY(live_count(pool) > pool->peak)) pool->peak = live_count(pool);
    pool->live_bits[index / 64] ^= slot_bit(index);
    return index;
}

static ALWAYS_INLINE void end_loan(gcore_pool *pool, uint32_t index) {
    pool->slots[index].generation++;
    pool->releases++;
    pool->live_bits[index / 64] ^= slot_bit(index);
}

static void unlink_age(gcore_pool *pool, uint32_t index) {
    age_links links = pool->ages[index];
    *(links.older == NO_ITEM ? &pool->oldest : &pool->ages[links.older].newer) = links.newer;
    *(links.newer == NO_ITEM ? &pool->newest : &pool->ages[links.newer].older) = links.older;
}

// A hook may grow the tables, so no pointer into them is kept across one.
void gcore_pool_release_slot(gcore_pool *pool, uint32_t index) {
    void *item = pool->slots[index].item;
    uint32_t generation = pool->slots[index].generation;
    end_loan(pool, index);
    if (pool->recycles) unlink_age(pool, index);
    if (pool->desc.on_release != NULL) {
        enter_hook(pool);
        pool->desc.on_release(item, make_handle(index, generation), pool->desc.user);
        leave_hook(pool);
    }
    if (UNLIKELY(generation + 1 == RETIRED_GENERATION || pool->idle_count >= pool->idle_limit)) {
        gcore_pool_discard(pool, index);
        return;
    }
    hide_item(pool, item);
    pool->idle[pool->idle_count++] = index;
}

static uint32_t recyclable_count(const gcore_pool *pool) {
    return pool->recycles && pool->hook_depth == 0 ? live_count(pool) : 0;
}

static gcore_status check_room(gcore_pool *pool, uint32_t count) {
    if (count <= pool->idle_count + (pool->item_limit - pool->built) + recyclable_count(pool)) return GCORE_OK;
    pool->refused += count;
    ENSURE(pool->desc.max_items != 0, GCORE_ERR_LIMIT, "the pool would hold more than GCORE_POOL_MAX_ITEMS");
    return fail(GCORE_ERR_FULL, "the pool is full: it would hold more than its max_items");
}

// For when no item is idle. A recycled item ends up idle or torn down, so one recycling always makes room.
static NEVER_INLINE gcore_status find_idle_item(gcore_pool *pool) {
    TRY(check_room(pool, 1));
    if (pool->built == pool->item_limit) {
        pool->recycled++;
        gcore_pool_release_slot(pool, pool->oldest);
        TRY(check_survived(pool));
    }
    return pool->idle_count > 0 ? GCORE_OK : gcore_pool_stock(pool, 1);
}

// Sets `*lent` only on success.
static ALWAYS_INLINE gcore_status lend(gcore_pool *pool, const void *data, uint32_t size, gcore_handle *lent) {
    if (UNLIKELY(pool->idle_count == 0)) TRY(find_idle_item(pool));
    uint32_t index = begin_loan(pool);
    void *item = pool->slots[index].item;
    gcore_handle handle = make_handle(index, pool->slots[index].generation);
    if (pool->recycles) append_newest(pool, index);
    expose_item(pool, item);
    if (size > 0) memmove(item, data, size); // `data` may be the very item that was recycled
    if (pool->desc.on_acquire != NULL) {
        enter_hook(pool);
        pool->desc.on_acquire(item, handle, pool->desc.user);
        leave_hook(pool);
        TRY(check_survived(pool));
        ENSURE(names_live_item(pool, handle), GCORE_ERR_STALE, "on_acquire released the item that was being acquired");
    }
    *lent = handle;
    return GCORE_OK;
}

static inline gcore_status check_acquire(const gcore_pool *pool, const void *data, uint32_t size) {
    TRY(check_may_acquire(pool));
    REQUIRE(data != NULL || size == 0, "data is NULL, but size is not 0");
    REQUIRE(size <= pool->desc.item_size, "size is more than the pool's item_size");
    return GCORE_OK;
}

NEVER_INLINE void *gcore_pool_acquire_with(gcore_pool *pool, const void *data, uint32_t size, gcore_handle *handle) {
    gcore_handle lent = 0;
    if (check_acquire(pool, data, size) == GCORE_OK) finish_call(pool, lend(pool, data, size, &lent));
    if (handle != NULL) *handle = lent;
    return lent != 0 ? pool->slots[handle_index(lent)].item : NULL;
}

void *gcore_pool_acquire(gcore_pool *pool, gcore_handle *handle) {
    if (UNLIKELY(pool == NULL || pool->detours != 0 || pool->idle_count == 0))
        return gcore_pool_acquire_with(pool, NULL, 0, handle);
    uint32_t index = begin_loan(pool);
    const pool_slot *slot = &pool->slots[index];
    if (handle != NULL) *handle = make_handle(index, slot->generation);
    return slot->item;
}

static gcore_status lend_batch(gcore_pool *pool, const unsigned char *data, uint32_t size, gcore_handle *handles,
                               void **items, uint32_t count) {
    TRY(check_room(pool, count));
    uint32_t missing = count - min_u32(count, pool->idle_count);
    TRY(gcore_pool_stock(pool, min_u32(missing, pool->item_limit - pool->built)));
    kept_error error = {GCORE_OK, NULL};
    for (uint32_t i = 0; i < count && !is_doomed(pool); i++) {
        gcore_handle lent = 0;
        if (lend(pool, size > 0 ? data + (size_t)i * size : NULL, size, &lent) != GCORE_OK) error = keep_error();
        if (handles != NULL) handles[i] = lent;
        if (items != NULL) items[i] = lent != 0 ? pool->slots[handle_index(lent)].item : NULL;
    }
    return error.status == GCORE_OK ? GCORE_OK : fail_again(error);
}

static void clear_batch(gcore_handle *handles, void **items, uint32_t count) {
    for (uint32_t i = 0; handles != NULL && i < count; i++) handles[i] = 0;
    for (uint32_t i = 0; items != NULL && i < count; i++) items[i] = NULL;
}

gcore_status gcore_pool_acquire_batch(gcore_pool *pool, const void *data, uint32_t size, gcore_handle *handles,
                                      void **items, uint32_t count) {
    ENSURE(count <= GCORE_POOL_MAX_ITEMS, GCORE_ERR_LIMIT, "count is more than GCORE_POOL_MAX_ITEMS");
    clear_batch(handles, items, count);
    TRY(check_acquire(pool, data, count > 0 ? size : 0));
    gcore_status status = lend_batch(pool, data, size, handles, items, count);
    if (is_doomed(pool)) clear_batch(handles, items, count);
    return finish_call(pool, status);
}

static NEVER_INLINE gcore_status release_with_detours(gcore_pool *pool, gcore_handle handle) {
    TRY(check_may_release(pool));
    ENSURE(names_live_item(pool, handle), GCORE_ERR_STALE, STALE_HANDLE);
    gcore_pool_release_slot(pool, handle_index(handle));
    return finish_call(pool, GCORE_OK);
}

gcore_status gcore_pool_release(gcore_pool *pool, gcore_handle handle) {
    const gcore_handle last_of_a_slot = make_handle(0, RETIRED_GENERATION - 1);
    if (UNLIKELY(pool == NULL || pool->detours != 0 || handle >= last_of_a_slot || !names_live_item(pool, handle)))
        return release_with_detours(pool, handle);
    end_loan(pool, handle_index(handle));
    pool->idle[pool->idle_count++] = handle_index(handle);
    return GCORE_OK;
}

gcore_status gcore_pool_release_item(gcore_pool *pool, const void *item) {
    TRY(check_may_release(pool));
    uint32_t index = 0;
    TRY(gcore_pool_find_item(pool, item, &index));
    gcore_pool_release_slot(pool, index);
    return finish_call(pool, GCORE_OK);
}

int32_t gcore_pool_release_batch(gcore_pool *pool, const gcore_handle *handles, uint32_t count) {
    TRY(check_may_release(pool));
    REQUIRE(handles != NULL || count == 0, "handles is NULL, but count is not 0");
    ENSURE(count <= GCORE_POOL_MAX_ITEMS, GCORE_ERR_LIMIT, "count is more than GCORE_POOL_MAX_ITEMS");
    int32_t released = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!names_live_item(pool, handles[i])) continue;
        gcore_pool_release_slot(pool, handle_index(handles[i]));
        released++;
    }
    finish_call(pool, GCORE_OK);
    return released;
}

void *gcore_pool_get(const gcore_pool *pool, gcore_handle handle) {
    REQUIRE_OR(NULL, pool != NULL, "pool is NULL");
    ENSURE_OR(NULL, names_live_item(pool, handle), GCORE_ERR_STALE, STALE_HANDLE);
    return pool->slots[handle_index(handle)].item;
}

gcore_handle gcore_pool_handle_of(const gcore_pool *pool, const void *item) {
    REQUIRE_OR(0, pool != NULL, "pool is NULL");
    uint32_t index = 0;
    if (gcore_pool_find_item(pool, item, &index) != GCORE_OK) return 0;
    return make_handle(index, pool->slots[index].generation);
}
