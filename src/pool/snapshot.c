// Saving and loading a pool. docs/pool.md gives the bytes.
#include "../base/snapshot.h"
#include "pool.h"

enum { FORMAT_VERSION = 1, SLOT_BYTES = 8, PLACE_AT = 4 };

// A checked snapshot. `order` lists the idle stack, the vacant stack and, if the pool recycles, the live slots by age.
// Each listed slot states its place in `order`, which lets a check with no memory of its own see that none is there
// twice.
typedef struct saved_pool {
    uint32_t slot_count, live, idle, vacant, peak;
    uint64_t refused, recycled;
    const uint8_t *slots, *order, *items;
} saved_pool;

static uint32_t saved_size(const gcore_pool *pool) {
    return pool->desc.saved_size != 0 ? pool->desc.saved_size : pool->desc.item_size;
}

static gcore_status check_saved_size_is_known(const gcore_pool *pool) {
    REQUIRE(pool->desc.saved_size != 0 || (pool->desc.on_create == NULL && pool->desc.on_destroy == NULL),
            "a pool with on_create or on_destroy must state its saved_size to be saved or loaded");
    return GCORE_OK;
}

// How many items from `index` on, which is built and below `stop`, can be copied as one.
static uint32_t run_length(const gcore_pool *pool, uint32_t index, uint32_t stop) {
    if (saved_size(pool) != pool->stride) return 1;
    const item_chunk *chunk = gcore_pool_chunk_of(pool, index);
    stop = min_u32(stop, chunk->first + chunk->count);
    return stop - index;
}

static void write_place(uint8_t *slots, uint8_t *order, uint32_t place, uint32_t index) {
    store_u32(order + (size_t)place * sizeof index, index);
    store_u32(slots + (size_t)index * SLOT_BYTES + PLACE_AT, place);
}

static void write_slots(const gcore_pool *pool, uint8_t *slots, uint8_t *order) {
    const uint32_t *generations = pool->generations;
    for (size_t index = 0, count = pool->slot_count; index < count; index++)
        store_u64(slots + index * SLOT_BYTES, generations[index]);
    uint32_t place = 0;
    for (uint32_t i = 0; i < pool->idle_count; i++) write_place(slots, order, place++, pool->idle[i]);
    for (uint32_t i = 0; i < pool->vacant_count; i++) write_place(slots, order, place++, pool->vacant[i]);
    for (uint32_t index = pool->oldest; index != NO_ITEM; index = pool->ages[index].newer)
        write_place(slots, order, place++, index);
}

// The slot after the unbroken row of built items that starts at `index`.
static uint32_t end_of_built_row(const gcore_pool *pool, uint32_t index) {
    if (pool->built == pool->slot_count) return pool->slot_count;
    while (index < pool->slot_count && pool->is_built[index]) index++;
    return index;
}

static void write_items(const gcore_pool *pool, uint8_t *next) {
    for (uint32_t index = 0; index < pool->slot_count; index++) {
        for (uint32_t stop = end_of_built_row(pool, index), run; index < stop; index += run) {
            run = run_length(pool, index, stop);
            size_t bytes = (size_t)run * saved_size(pool);
            if (pool->poisons)
                copy_poisoned(next, item_at(pool, index), bytes);
            else
                memcpy(next, item_at(pool, index), bytes);
            next += bytes;
        }
    }
}

static uint64_t order_length(const gcore_pool *pool, uint32_t live, uint32_t idle, uint32_t vacant) {
    return (uint64_t)idle + vacant + (pool->recycles ? live : 0);
}

static void write_pool(const void *object, snapshot_writer *writer) {
    const gcore_pool *pool = object;
    write_u32(writer, saved_size(pool));
    write_u32(writer, pool->desc.when_full);
    write_u32(writer, pool->slot_count);
    write_u32(writer, live_count(pool));
    write_u32(writer, pool->idle_count);
    write_u32(writer, pool->vacant_count);
    write_u32(writer, pool->peak);
    write_u64(writer, pool->refused);
    write_u64(writer, pool->recycled);
    uint8_t *slots = write_span(writer, pool->slot_count, SLOT_BYTES);
    uint64_t listed = order_length(pool, live_count(pool), pool->idle_count, pool->vacant_count);
    uint8_t *order = write_span(writer, listed, sizeof(uint32_t));
    uint8_t *items = write_span(writer, pool->built, saved_size(pool));
    if (slots == NULL || order == NULL || items == NULL) return;
    write_slots(pool, slots, order);
    write_items(pool, items);
}

size_t gcore_pool_save(const gcore_pool *pool, void *buffer, size_t capacity) {
    if (check_outside_callbacks(pool) != GCORE_OK || check_saved_size_is_known(pool) != GCORE_OK) return 0;
    return gcore_snapshot_write(GCORE_MODULE_POOL, FORMAT_VERSION, write_pool, pool, buffer, capacity);
}

static uint32_t saved_generation(const saved_pool *saved, uint32_t index) {
    return load_u32(saved->slots + (size_t)index * SLOT_BYTES);
}

static uint32_t saved_place(const saved_pool *saved, uint32_t index) {
    return load_u32(saved->slots + (size_t)index * SLOT_BYTES + PLACE_AT);
}

static uint32_t slot_at_place(const saved_pool *saved, uint32_t place) {
    return load_u32(saved->order + (size_t)place * sizeof place);
}

static bool has_item(const saved_pool *saved, uint32_t index) {
    if (index >= saved->slot_count) return false;
    uint32_t generation = saved_generation(saved, index);
    return is_live(generation) || (generation != RETIRED_GENERATION && saved_place(saved, index) < saved->idle);
}

// Both loops are free of branches that depend on which slots are live, since that is as good as random.
static gcore_status check_slots(const gcore_pool *pool, const saved_pool *saved) {
    uint32_t live = 0, retired = 0, placed = 0, impossible = 0;
    for (uint32_t index = 0; index < saved->slot_count; index++) {
        uint32_t generation = saved_generation(saved, index);
        live += is_live(generation);
        retired += generation == RETIRED_GENERATION;
        impossible |= generation > RETIRED_GENERATION;
        placed += saved_place(saved, index) != 0;
    }
    SNAPSHOT_REQUIRE(!impossible, "the snapshot holds a handle whose generation is past the last");
    SNAPSHOT_REQUIRE(live == saved->live && saved->slot_count - live - retired == (uint64_t)saved->idle + saved->vacant,
                     "the snapshot's counts of live, idle and vacant slots disagree with its slots");

    uint32_t listed = (uint32_t)order_length(pool, saved->live, saved->idle, saved->vacant);
    for (uint32_t place = 0; place < listed; place++) {
        uint32_t index = slot_at_place(saved, place);
        SNAPSHOT_REQUIRE(index < saved->slot_count && saved_place(saved, index) == place,
                         "the snapshot's order of reuse lists a slot twice, or one that does not exist");
        uint32_t generation = saved_generation(saved, index);
        SNAPSHOT_REQUIRE(generation != RETIRED_GENERATION &&
                             is_live(generation) == (place >= saved->idle + saved->vacant),
                         "the snapshot's order of reuse lists a slot of the wrong kind");
    }
    SNAPSHOT_REQUIRE(placed == listed - (listed > 0), "the snapshot gives a place to a slot that it does not list");
    return GCORE_OK;
}

static gcore_status read_pool(const gcore_pool *pool, const void *buffer, size_t size, saved_pool *saved) {
    TRY(check_saved_size_is_known(pool));
    snapshot_reader reader;
    TRY(gcore_snapshot_open(&reader, GCORE_MODULE_POOL, FORMAT_VERSION, buffer, size));
    uint32_t item_bytes = read_u32(&reader);
    uint32_t when_full = read_u32(&reader);
    saved->slot_count = read_u32(&reader);
    saved->live = read_u32(&reader);
    saved->idle = read_u32(&reader);
    saved->vacant = read_u32(&reader);
    saved->peak = read_u32(&reader);
    saved->refused = read_u64(&reader);
    saved->recycled = read_u64(&reader);
    SNAPSHOT_REQUIRE(!reader.overrun, "the snapshot is too short to hold a pool's counts");
    SNAPSHOT_REQUIRE(item_bytes == saved_size(pool), "the snapshot is of a pool with another saved_size or item_size");
    SNAPSHOT_REQUIRE(when_full == pool->desc.when_full, "the snapshot is of a pool with another when_full");

    uint64_t built = (uint64_t)saved->live + saved->idle;
    saved->slots = read_array(&reader, saved->slot_count, SLOT_BYTES);
    saved->order = read_array(&reader, order_length(pool, saved->live, saved->idle, saved->vacant), sizeof(uint32_t));
    saved->items = read_array(&reader, built, item_bytes);
    SNAPSHOT_REQUIRE(saved->slots != NULL && saved->order != NULL && saved->items != NULL,
                     "the snapshot's counts ask for more bytes than it holds");
    TRY(gcore_snapshot_close(&reader));
    SNAPSHOT_REQUIRE(saved->slot_count <= HANDLE_MAX_SLOTS, "the snapshot holds more slots than handles can name");
    SNAPSHOT_REQUIRE(built <= pool->item_limit, "the snapshot holds more items than this pool's max_items");
    SNAPSHOT_REQUIRE(saved->live <= saved->peak && saved->peak <= saved->slot_count,
                     "the snapshot's peak is below its live items or above its slots");
    return check_slots(pool, saved);
}

gcore_status gcore_pool_check(const gcore_pool *pool, const void *buffer, size_t size) {
    TRY(check_outside_callbacks(pool));
    saved_pool saved = {0};
    return read_pool(pool, buffer, size, &saved);
}

static gcore_status tear_down_chain(gcore_pool *pool, uint32_t last) {
    kept_error error = keep_error();
    for (; last != NO_ITEM; last = pool->scratch[last]) gcore_pool_tear_down_item(pool, last);
    return fail_again(error);
}

// The only step of a load that can fail. Its items are on no stack, so until the next step the pool looks unchanged.
static gcore_status build_missing_items(gcore_pool *pool, const saved_pool *saved) {
    TRY(gcore_pool_grow_tables(pool, saved->slot_count));
    uint32_t last = NO_ITEM;
    for (uint32_t index = end_of_built_row(pool, 0); index < saved->slot_count; index++) {
        if (pool->is_built[index] || !has_item(saved, index)) continue;
        if (gcore_pool_build_item(pool, index) != GCORE_OK) return tear_down_chain(pool, last);
        pool->scratch[index] = last;
        last = index;
        if (check_survived(pool) != GCORE_OK) return tear_down_chain(pool, last);
    }
    return GCORE_OK;
}

// Leaves each slot's old generation in `scratch` for on_load. Every loan counts as new, which ends the walks under way.
static void restore_slots(gcore_pool *pool, const saved_pool *saved, uint32_t reach) {
    const saved_pool from = *saved;
    const uint64_t loan = pool->acquires;
    if (pool->desc.on_load != NULL) copy_bytes(pool->scratch, pool->generations, reach * sizeof *pool->scratch);
    for (uint32_t word = 0; word < bit_words(reach); word++) {
        uint64_t live_bits = 0;
        for (uint32_t index = word * 64; index < word * 64 + 64; index++) {
            uint32_t generation = index < from.slot_count ? saved_generation(&from, index) : 0;
            pool->generations[index] = generation;
            pool->loans[index] = loan;
            live_bits = live_bits >> 1 | (uint64_t)generation << 63;
        }
        pool->live_bits[word] = live_bits;
    }
    pool->slot_count = saved->slot_count;
    pool->releases = pool->acquires;
    pool->acquires += saved->live;
    pool->retired = saved->slot_count - saved->live - saved->idle - saved->vacant;
    pool->peak = saved->peak;
    pool->refused = saved->refused;
    pool->recycled = saved->recycled;
}

static void restore_order(gcore_pool *pool, const saved_pool *saved) {
    pool->idle_count = saved->idle;
    pool->vacant_count = saved->vacant;
    copy_bytes(pool->idle, saved->order, saved->idle * sizeof(uint32_t));
    copy_bytes(pool->vacant, saved->order + saved->idle * sizeof(uint32_t), saved->vacant * sizeof(uint32_t));
    pool->oldest = pool->newest = NO_ITEM;
    for (uint32_t age = 0; pool->recycles && age < saved->live; age++)
        append_newest(pool, slot_at_place(saved, saved->idle + saved->vacant + age));
}

static uint32_t end_of_saved_row(const saved_pool *saved, uint32_t index) {
    if (saved->live + saved->idle == saved->slot_count) return saved->slot_count;
    while (has_item(saved, index)) index++;
    return index;
}

static void restore_items(gcore_pool *pool, const saved_pool *saved) {
    const uint8_t *next = saved->items;
    for (uint32_t index = 0; index < saved->slot_count; index++) {
        for (uint32_t stop = end_of_saved_row(saved, index), run; index < stop; index += run) {
            run = run_length(pool, index, stop);
            size_t bytes = (size_t)run * saved_size(pool);
            memcpy(item_at(pool, index), next, bytes);
            next += bytes;
        }
    }
}

static gcore_handle handle_if_live(uint32_t index, uint32_t generation) {
    return is_live(generation) ? make_handle(index, generation) : 0;
}

// These hooks stand in for owed acquires and releases, so they all run even if one destroys the pool.
static void run_load_hooks(gcore_pool *pool, uint32_t reach) {
    for (uint32_t index = 0; index < reach; index++) {
        gcore_handle old_handle = handle_if_live(index, pool->scratch[index]);
        gcore_handle new_handle = handle_if_live(index, pool->generations[index]);
        if (old_handle == 0 && new_handle == 0) continue;
        enter_hook(pool);
        pool->desc.on_load(item_at(pool, index), old_handle, new_handle, pool->desc.user);
        leave_hook(pool);
    }
}

// Keeping them would change which later acquires run on_create, and so what follows the load.
static void tear_down_extra_items(gcore_pool *pool, const saved_pool *saved, uint32_t reach) {
    for (uint32_t index = reach; index-- > 0 && pool->built > saved->live + saved->idle;)
        if (pool->is_built[index] && !has_item(saved, index)) gcore_pool_tear_down_item(pool, index);
}

static void restore(gcore_pool *pool, const saved_pool *saved) {
    uint32_t reach = max_u32(pool->slot_count, saved->slot_count);
    for (uint32_t index = 0; pool->poisons && index < reach; index++)
        if (pool->is_built[index]) expose_item(pool, item_at(pool, index));
    restore_slots(pool, saved, reach);
    restore_order(pool, saved);
    restore_items(pool, saved);
    if (pool->desc.on_load != NULL) run_load_hooks(pool, reach);
    tear_down_extra_items(pool, saved, reach);
    for (uint32_t i = 0; pool->poisons && i < pool->idle_count; i++) hide_item(pool, item_at(pool, pool->idle[i]));
}

gcore_status gcore_pool_load(gcore_pool *pool, const void *buffer, size_t size) {
    TRY(check_outside_callbacks(pool));
    saved_pool saved = {0};
    TRY(read_pool(pool, buffer, size, &saved));
    pool->detours |= DETOUR_LOADING;
    gcore_status status = build_missing_items(pool, &saved);
    if (status == GCORE_OK) restore(pool, &saved);
    pool->detours &= ~(uint32_t)DETOUR_LOADING;
    return finish_call(pool, status);
}
