// Growth and snapshots of the handle table.
#include "slots.h"

void gcore_slots_free(slot_table *table, const gcore_allocator *allocator) {
    DEALLOCATE(allocator, table->slots, table->capacity);
    *table = (slot_table){0};
}

gcore_status gcore_slots_reserve(slot_table *table, const gcore_allocator *allocator, uint32_t extra) {
    if (extra <= table->idle_count) return GCORE_OK;
    uint32_t fresh = extra - table->idle_count;
    ENSURE(fresh <= HANDLE_MAX_SLOTS - table->count, GCORE_ERR_LIMIT, "the object has run out of handles");
    return RESERVE(allocator, table->slots, table->capacity, table->count + fresh);
}

void gcore_slots_write(const slot_table *table, snapshot_writer *writer) {
    write_u32(writer, table->count);
    write_u32(writer, table->idle_count > 0 ? table->first_idle : NO_SLOT);
    write_array(writer, table->slots, table->count, sizeof(slot));
}

static bool is_idle(slot entry) { return (entry.generation & 1) == 0 && entry.generation != RETIRED_GENERATION; }

// A chain that ends after exactly as many idle slots as there are has met each of them once.
static bool idle_list_is_whole(const saved_slots *saved) {
    uint32_t index = saved->first_idle;
    for (uint32_t met = 0; met < saved->idle_count; met++) {
        if (index >= saved->count || !is_idle(saved_slot(saved, index))) return false;
        index = saved_slot(saved, index).value;
    }
    return index == NO_SLOT;
}

gcore_status gcore_slots_read(snapshot_reader *reader, saved_slots *saved) {
    uint32_t count = read_u32(reader);
    uint32_t first_idle = read_u32(reader);
    const uint8_t *slots = read_array(reader, count, sizeof(slot));
    SNAPSHOT_REQUIRE(slots != NULL && count <= HANDLE_MAX_SLOTS, "the snapshot counts more handles than it holds");
    *saved = (saved_slots){.slots = slots, .count = count, .first_idle = first_idle};

    uint32_t live = 0, retired = 0, impossible = 0;
    for (uint32_t index = 0; index < count; index++) {
        uint32_t generation = load_u32(slots + (size_t)index * sizeof(slot));
        live += generation & 1;
        retired += generation == RETIRED_GENERATION;
        impossible |= generation > RETIRED_GENERATION;
    }
    SNAPSHOT_REQUIRE(!impossible, "the snapshot holds a handle whose generation is past the last");
    saved->live_count = live;
    saved->idle_count = count - live - retired;
    SNAPSHOT_REQUIRE(idle_list_is_whole(saved), "the snapshot's list of idle handles is broken");
    return GCORE_OK;
}

gcore_status gcore_slots_make_room(slot_table *table, const gcore_allocator *allocator, const saved_slots *saved) {
    return RESERVE(allocator, table->slots, table->capacity, saved->count);
}

void gcore_slots_restore(slot_table *table, const saved_slots *saved) {
    copy_bytes(table->slots, saved->slots, saved->count * sizeof(slot));
    table->count = saved->count;
    table->idle_count = saved->idle_count;
    table->first_idle = saved->first_idle;
}
