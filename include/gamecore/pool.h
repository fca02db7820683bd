/// @file
/// Pools: objects that are reused instead of freed.
///
/// An item is built once (`on_create`), lent many times (`on_acquire`, `on_release`) and torn down once (`on_destroy`).
/// It never moves, and keeps its bytes while idle. A handle names one loan, so it cannot reach the item's next owner.
///
/// @code
/// gcore_pool *bullets = gcore_pool_create(&(gcore_pool_desc){.item_size = sizeof(struct bullet), .prewarm = 400});
/// gcore_handle shot;
/// struct bullet *fired = gcore_pool_acquire(bullets, &shot);
/// *fired = (struct bullet){.speed = 12};
///
/// GCORE_POOL_FOR_EACH(struct bullet, bullet, bullets) bullet->x += bullet->speed;
///
/// gcore_pool_release(bullets, shot);  // from here on, gcore_pool_get(bullets, shot) is NULL
/// gcore_pool_destroy(bullets);
/// @endcode
///
/// Hooks and visitors may call their own pool; the few calls that they may not make say so. One thread at a time may
/// use a pool, except that calls which take a const pool may run side by side.
#ifndef GCORE_POOL_H
#define GCORE_POOL_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The most items in one pool, live and idle together.
#define GCORE_POOL_MAX_ITEMS 16777216
/// The largest item, in bytes.
#define GCORE_POOL_MAX_ITEM_SIZE 16777216
/// The strictest alignment of an item, in bytes.
#define GCORE_POOL_MAX_ALIGNMENT 4096
/// How deep a pool's callbacks may nest. Once they get this deep, every acquire, release and visit is refused with
/// GCORE_ERR_LIMIT until the outermost callback returns, so that a recursion that branches ends too.
#define GCORE_POOL_MAX_DEPTH 256

/// When full, an acquire fails with GCORE_ERR_FULL.
#define GCORE_POOL_REFUSE 0
/// When full, an acquire first releases the item that has been live the longest. One made from a hook fails instead.
#define GCORE_POOL_RECYCLE_OLDEST 1

/// A pool of items of one size.
typedef struct gcore_pool gcore_pool;

/// Builds an item in zeroed memory. A negative status fails the call that needed the item with that status, and any
/// other but GCORE_OK with GCORE_ERR_ARGUMENT; the item then gets no `on_destroy`.
typedef gcore_status gcore_pool_create_fn(void *item, void *user);
/// Is shown an item and the handle of its loan.
typedef void gcore_pool_item_fn(void *item, gcore_handle handle, void *user);
/// Tears down what `on_create` built.
typedef void gcore_pool_destroy_fn(void *item, void *user);
/// Is told what a load did to an item: its handle before and after, with 0 for "not live". It runs once the whole pool
/// is restored, for each item that was or is live, even if the two handles are equal.
typedef void gcore_pool_load_fn(void *item, gcore_handle old_handle, gcore_handle new_handle, void *user);

/// How to make a pool. Only `item_size` is required.
typedef struct gcore_pool_desc {
    uint32_t item_size;                ///< in bytes, from 1 to GCORE_POOL_MAX_ITEM_SIZE
    uint32_t item_alignment;           ///< a power of two; 0: 16, enough for any standard type
    uint32_t prewarm;                  ///< items built at once, so that the first acquires need not
    uint32_t max_items;                ///< live and idle together; 0: grow up to GCORE_POOL_MAX_ITEMS
    uint32_t when_full;                ///< GCORE_POOL_REFUSE or GCORE_POOL_RECYCLE_OLDEST
    uint32_t saved_size;               ///< leading bytes of an item that a snapshot holds; 0: all, but a pool with
                                       ///< `on_create` or `on_destroy` must state it to be saved or loaded
    uint32_t max_idle;                 ///< an item released while this many are idle is torn down; 0: keep all
    uint32_t flags;                    ///< none is defined yet: must be 0
    gcore_pool_create_fn *on_create;   ///< builds an item; may be NULL, like every hook
    gcore_pool_item_fn *on_acquire;    ///< runs as a loan begins, with the handle already valid
    gcore_pool_item_fn *on_release;    ///< runs as a loan ends, with the handle already stale
    gcore_pool_destroy_fn *on_destroy; ///< runs once for each item that was built
    gcore_pool_load_fn *on_load;       ///< runs in a load, in place of `on_acquire` and `on_release`
    void *user;                        ///< passed to every hook
    gcore_allocator allocator;         ///< all zero: the C library's
    void *reserved_pointers[4];        ///< must be NULL
    uint64_t reserved[8];              ///< must be 0
} gcore_pool_desc;

/// Figures for sizing a pool.
typedef struct gcore_pool_stats {
    uint32_t live;        ///< items lent out
    uint32_t idle;        ///< items built and waiting
    uint32_t peak;        ///< the most that were live at once: a good `prewarm`
    uint32_t retired;     ///< slots that ran out of handles and were replaced
    uint64_t refused;     ///< items asked for in vain because the pool was full
    uint64_t recycled;    ///< items taken back by GCORE_POOL_RECYCLE_OLDEST
    uint64_t bytes;       ///< memory held from the allocator
    uint64_t reserved[7]; ///< set to 0
} gcore_pool_stats;

/// A place in a walk over a pool. Zero it to start, and leave its fields to gcore_pool_next().
typedef struct gcore_pool_cursor {
    uint64_t pending;      ///< a bit for each item of the block that is still to come
    uint64_t seen;         ///< what `*watch` was when `pending` was filled
    uint64_t horizon;      ///< tells the loans that began before the walk from later ones
    const uint64_t *watch; ///< changes when an item is released
    void *block;           ///< the first of up to 64 items that lie side by side
    uint32_t stride;       ///< bytes from one item to the next
    uint32_t after;        ///< the slot after the block
    uint64_t reserved;     ///< must be 0
} gcore_pool_cursor;

/// Makes a pool and builds its `prewarm` items.
/// @return the pool, or NULL, with whatever was built torn down again
GCORE_API gcore_pool *gcore_pool_create(const gcore_pool_desc *desc);

/// Releases what is live, tears down every item and frees the pool. From one of the pool's own callbacks, this happens
/// when the outermost call on the pool returns; acquires and visits are GCORE_ERR_BUSY meanwhile.
GCORE_API void gcore_pool_destroy(gcore_pool *pool);

/// Lends out the item that went idle last, building one if none is idle. Constant time, amortised while the pool grows.
/// @param pool the pool
/// @param handle receives the item's handle, or 0; may be NULL
/// @return the item, or NULL: GCORE_ERR_FULL at `max_items`, GCORE_ERR_STALE if `on_acquire` released the item or a
///         hook destroyed the pool
GCORE_API void *gcore_pool_acquire(gcore_pool *pool, gcore_handle *handle);

/// As gcore_pool_acquire(), but copies `size` bytes of `data` over the start of the item before `on_acquire` runs.
GCORE_API void *gcore_pool_acquire_with(gcore_pool *pool, const void *data, uint32_t size, gcore_handle *handle);

/// Lends out `count` items, or none if there is no room or one cannot be built. Only hooks can leave a batch with gaps,
/// by releasing its items or taking their room; the call then fails, and the entries that are not 0 are still lent.
/// @param pool the pool
/// @param data `count` records of `size` bytes, one to copy over the start of each item; may be NULL if `size` is 0
/// @param size the bytes in one record
/// @param handles receives `count` handles; may be NULL
/// @param items receives `count` items; may be NULL
/// @param count how many to lend
GCORE_API gcore_status gcore_pool_acquire_batch(gcore_pool *pool, const void *data, uint32_t size,
                                                gcore_handle *handles, void **items, uint32_t count);

/// Ends a loan. The handle is stale before `on_release` runs, and the item is not lent again until the hook returns.
/// Under AddressSanitizer, touching the item afterwards is reported. Constant time.
/// @return GCORE_ERR_STALE, with no hook run, if the loan is already over
GCORE_API gcore_status gcore_pool_release(gcore_pool *pool, gcore_handle handle);

/// Ends the loan of the item at `item`. Unlike a handle, an old pointer may name the item's next loan.
/// @return GCORE_ERR_STALE if the item is not live, GCORE_ERR_ARGUMENT if it is not the start of one of the pool's
GCORE_API gcore_status gcore_pool_release_item(gcore_pool *pool, const void *item);

/// Releases `count` handles in order, passing over those that are stale.
/// @return how many it released, or a negative status
GCORE_API int32_t gcore_pool_release_batch(gcore_pool *pool, const gcore_handle *handles, uint32_t count);

/// Releases every item that is live now, in slot order. Items that hooks acquire meanwhile stay live.
GCORE_API gcore_status gcore_pool_release_all(gcore_pool *pool);

/// Looks up a handle in constant time.
/// @return the item, or NULL (GCORE_ERR_STALE) once its release has begun
GCORE_API void *gcore_pool_get(const gcore_pool *pool, gcore_handle handle);

/// Tells whether a handle names a live item. A stale handle is no error here.
/// @return 1 or 0
GCORE_API int32_t gcore_pool_contains(const gcore_pool *pool, gcore_handle handle);

/// Finds the handle of a live item from its address. Any pointer is safe to pass: it is compared, never read.
/// @return the handle, or 0 with the errors of gcore_pool_release_item()
GCORE_API gcore_handle gcore_pool_handle_of(const gcore_pool *pool, const void *item);

/// The number of live items.
GCORE_API uint32_t gcore_pool_count(const gcore_pool *pool);

/// Visits, in slot order, each item that was live when the call began and has not been released since. Items acquired
/// meanwhile are skipped. Visits may nest.
GCORE_API gcore_status gcore_pool_each(gcore_pool *pool, gcore_pool_item_fn *visit, void *user);

/// Lists the live items in slot order: the way to iterate from another language.
/// @param pool the pool
/// @param handles receives the first `capacity` handles; may be NULL
/// @param items receives the first `capacity` items; may be NULL
/// @param capacity the room in each array
/// @return the number of live items, whether or not they fit
GCORE_API uint32_t gcore_pool_list(const gcore_pool *pool, gcore_handle *handles, void **items, uint32_t capacity);

/// Copies the first `size` bytes of `count` items into packed records at `data`: for languages that work on arrays.
/// @return GCORE_ERR_STALE, with nothing copied, if any handle is stale
GCORE_API gcore_status gcore_pool_read_batch(const gcore_pool *pool, const gcore_handle *handles, uint32_t count,
                                             void *data, uint32_t size);

/// The reverse of gcore_pool_read_batch(): copies packed records over the start of the items.
GCORE_API gcore_status gcore_pool_write_batch(gcore_pool *pool, const gcore_handle *handles, uint32_t count,
                                              const void *data, uint32_t size);

/// The out-of-line part of gcore_pool_next(): brings a cursor up to date and moves it to a block with items to come.
/// @return 1, or 0 at the end of the walk or on an error
GCORE_API uint32_t gcore_pool_refill_cursor(const gcore_pool *pool, gcore_pool_cursor *cursor);

/// Steps through the items that gcore_pool_each() would visit, with no callback. Between steps the caller may acquire
/// and release anything, and may drop the cursor at any time. A load ends the walk.
/// @return the next item, or NULL at the end
GCORE_INLINE void *gcore_pool_next(const gcore_pool *pool, gcore_pool_cursor *cursor) {
    uint32_t place = 0;
    void *item;
    if (!cursor) {
        gcore_pool_refill_cursor(pool, cursor);
        return NULL;
    }
    if (cursor->pending == 0 || *cursor->watch != cursor->seen) {
        // A copy lets the caller's cursor live in registers. Clearing what is not read keeps it out of vector ones.
        gcore_pool_cursor moved = *cursor;
        uint32_t found;
        moved.block = NULL;
        moved.stride = 0;
        found = gcore_pool_refill_cursor(pool, &moved);
        *cursor = moved;
        if (!found) return NULL;
    }
#if defined(__GNUC__) || defined(__clang__)
    place = (uint32_t)__builtin_ctzll(cursor->pending);
#else
    while (!(cursor->pending >> place & 1)) place++;
#endif
    cursor->pending &= cursor->pending - 1;
    item = (unsigned char *)cursor->block + (size_t)(place * cursor->stride);
#if defined(__GNUC__) || defined(__clang__)
    if (!item) __builtin_unreachable(); // spares the caller's loop a test
#endif
    return item;
}

// NOLINTBEGIN(bugprone-macro-parentheses): a type and a name cannot be in parentheses
/// A loop over gcore_pool_next(), with each item as a `type *` called `name`. `break` and `continue` work, loops may
/// nest, and `pool` is evaluated at every step. Its cursor is a C local, so a coroutine must not wait inside it.
#define GCORE_POOL_FOR_EACH(type, name, pool)                                                                          \
    for (gcore_pool_cursor name##_cursor = {0, 0, 0, NULL, NULL, 0, 0, 0}, *name##_walk = &name##_cursor; name##_walk; \
         name##_walk = NULL)                                                                                           \
        for (type * name; (name = (type *)gcore_pool_next(pool, &name##_cursor)) != NULL;)
// NOLINTEND(bugprone-macro-parentheses)

/// Builds idle items until the pool has `count`, live and idle together; on a failure, tears those down again.
/// @return GCORE_ERR_FULL if that would pass `max_items` or `max_idle`, GCORE_ERR_BUSY from the pool's own callbacks
GCORE_API gcore_status gcore_pool_reserve(gcore_pool *pool, uint32_t count);

/// Tears down all but `keep_idle` of the idle items, and frees each block of item memory that this leaves empty.
/// @return GCORE_ERR_BUSY from the pool's own callbacks
GCORE_API gcore_status gcore_pool_trim(gcore_pool *pool, uint32_t keep_idle);

/// Reads the pool's counters.
GCORE_API gcore_status gcore_pool_get_stats(const gcore_pool *pool, gcore_pool_stats *stats);

/// Starts `refused` and `recycled` again from 0, and `peak` from the number of live items.
GCORE_API gcore_status gcore_pool_reset_stats(gcore_pool *pool);

/// Writes a snapshot: handles, the order of reuse, counters, and the first `saved_size` bytes of each live and idle
/// item. Refused from the pool's own callbacks.
/// @return the snapshot's full size, or 0 on an error; the buffer holds a snapshot only if that is at most `capacity`
GCORE_API size_t gcore_pool_save(const gcore_pool *pool, void *buffer, size_t capacity);

/// Restores a snapshot, all or nothing, into a pool with the same saved size and `when_full`, and room for its items.
/// Bytes past `saved_size` stay with their slot. Items that the pool lacks are built; then `on_load` runs; then items
/// that the snapshot lacks are torn down. These hooks may read or destroy the pool, but any other change is
/// GCORE_ERR_BUSY, as is a load from the pool's own callbacks.
GCORE_API gcore_status gcore_pool_load(gcore_pool *pool, const void *buffer, size_t size);

/// Tells whether gcore_pool_load() would accept a snapshot, short of running out of memory or a failing `on_create`.
GCORE_API gcore_status gcore_pool_check(const gcore_pool *pool, const void *buffer, size_t size);

#ifdef __cplusplus
}
#endif

#endif
