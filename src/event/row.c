// A channel's row of listeners: appending to it, closing its gaps and sorting what was appended.
#include "bus.h"

enum { BYTES_PER_PLACE = sizeof(listener_entry) + sizeof(gcore_listener_call) };

void gcore_channel_row_free(gcore_channel *channel) {
    gcore_deallocate(&channel->bus->allocator, channel->calls, channel->row_capacity, BYTES_PER_PLACE, CACHE_LINE);
}

static bool runs_before(const gcore_channel *channel, uint32_t a, uint32_t b) {
    const listener_entry *first = &channel->entries[a], *second = &channel->entries[b];
    if (first->priority != second->priority) return first->priority > second->priority;
    return (first->serial < second->serial) != ((channel->flags & GCORE_CHANNEL_NEWEST_FIRST) != 0);
}

static void copy_place(gcore_channel *channel, uint32_t to, uint32_t from) {
    channel->calls[to] = channel->calls[from];
    channel->entries[to] = channel->entries[from];
    if (!channel->entries[to].gone)
        channel->bus->subscription_slots.slots[channel->entries[to].subscription].value = to;
}

// Merges two sorted neighbours from the back. The second waits in the room beyond the row.
static void merge(gcore_channel *channel, uint32_t start, uint32_t middle, uint32_t stop) {
    if (start == middle || middle == stop || runs_before(channel, middle - 1, middle)) return;
    uint32_t spare = channel->row_length, left = middle, right = spare + (stop - middle);
    memcpy(channel->calls + spare, channel->calls + middle, (stop - middle) * sizeof *channel->calls);
    memcpy(channel->entries + spare, channel->entries + middle, (stop - middle) * sizeof *channel->entries);
    while (right > spare) {
        bool left_is_last = left > start && runs_before(channel, right - 1, left - 1);
        copy_place(channel, --stop, left_is_last ? --left : --right);
    }
}

static void sort_appended(gcore_channel *channel) {
    uint32_t first = channel->sorted_length, stop = channel->row_length;
    for (uint32_t width = 1; width < stop - first; width *= 2)
        for (uint32_t start = first; start + width < stop; start += 2 * width)
            merge(channel, start, start + width, min_u32(start + 2 * width, stop));
    merge(channel, 0, first, stop);
    channel->sorted_length = stop;
}

static void close_gaps(gcore_channel *channel) {
    uint32_t kept = 0, sorted = 0;
    for (uint32_t place = 0; place < channel->row_length; place++) {
        if (channel->entries[place].gone) continue;
        if (kept != place) copy_place(channel, kept, place);
        kept++;
        sorted += place < channel->sorted_length;
    }
    channel->row_length = kept;
    channel->sorted_length = sorted;
    channel->gaps = 0;
}

// A delivery finds its place again by counting the entries that it began with, so gaps stay while one is under way.
static bool may_close_gaps(const gcore_channel *channel) {
    for (const delivery *outer = channel->bus->deliveries; outer < channel->bus->top; outer++)
        if (outer->channel == channel) return false;
    return true;
}

// Puts the row in running order.
void gcore_channel_row_tidy(gcore_channel *channel) {
    if (channel->gaps > 0 && may_close_gaps(channel)) close_gaps(channel);
    if (channel->sorted_length < channel->row_length) sort_appended(channel);
}

// Room for one more listener, and for sorting it later, so that an emit never has to allocate.
static uint32_t room_needed(const gcore_channel *channel) {
    return channel->row_length + 1 + (channel->row_length + 1 - channel->sorted_length);
}

// The channel has been disturbed, so no relay is reading the row.
gcore_status gcore_channel_row_reserve(gcore_channel *channel) {
    if (channel->gaps > channel->row_length / 2 && may_close_gaps(channel)) close_gaps(channel);
    ENSURE(channel->row_length < 4 * GCORE_BUS_MAX_LISTENERS, GCORE_ERR_LIMIT,
           "listeners came and went more than GCORE_BUS_MAX_LISTENERS times during one event");
    if (room_needed(channel) <= channel->row_capacity) return GCORE_OK;

    uint32_t capacity = gcore_grown_capacity(channel->row_capacity, room_needed(channel));
    gcore_listener_call *calls = gcore_allocate(&channel->bus->allocator, capacity, BYTES_PER_PLACE, CACHE_LINE);
    if (calls == NULL) return GCORE_ERR_MEMORY;
    listener_entry *entries = (void *)(calls + capacity);
    copy_bytes(calls, channel->calls, channel->row_length * sizeof *calls);
    copy_bytes(entries, channel->entries, channel->row_length * sizeof *entries);
    gcore_channel_row_free(channel);
    channel->calls = calls;
    channel->entries = entries;
    channel->row_capacity = capacity;
    return GCORE_OK;
}

void gcore_channel_row_append(gcore_channel *channel, gcore_listener_call call, listener_entry entry) {
    uint32_t place = channel->row_length++;
    entry.serial = channel->next_serial++;
    channel->calls[place] = call;
    channel->entries[place] = entry;
    if (channel->sorted_length == place && (place == 0 || runs_before(channel, place - 1, place)))
        channel->sorted_length++;
}
