// The queue: posting to it, taking from it, and its room.
#include "bus.h"

// Taking events only makes these bounds stricter than they need be. They must be set anew when the queue moves back.
static void set_quick_bounds(gcore_bus *bus) {
    event_queue *queue = &bus->queue;
    bool is_open = queue->bytes != NULL && bus->trace == NULL && !bus->doomed;
    queue->quick_stop = !is_open ? 0 : min_u32(queue->capacity, queue->first + event_limit(bus));
    queue->quick_stop_byte = min_u32(queue->byte_capacity, queue->first_byte + GCORE_BUS_MAX_QUEUED_BYTES);
}

// If the queue is empty, the next post starts at the front, which is likely still in the cache.
void gcore_bus_queue_rewind(gcore_bus *bus) {
    event_queue *queue = &bus->queue;
    if (queued_count(bus) > 0) return;
    queue->first = queue->stop = queue->due_stop = queue->first_byte = queue->stop_byte = 0;
    set_quick_bounds(bus);
}

static void free_bytes(gcore_bus *bus) {
    DEALLOCATE(&bus->allocator, bus->queue.bytes, (size_t)bus->queue.byte_capacity + SMALL_PAYLOAD);
}

void gcore_bus_queue_free(gcore_bus *bus) {
    DEALLOCATE(&bus->allocator, bus->queue.events, bus->queue.capacity);
    free_bytes(bus);
}

// Makes the two arrays at least this long.
gcore_status gcore_bus_queue_grow(gcore_bus *bus, uint32_t events, uint32_t bytes) {
    event_queue *queue = &bus->queue;
    TRY(RESERVE(&bus->allocator, queue->events, queue->capacity, events));
    if (events == 0 || (queue->bytes != NULL && bytes <= queue->byte_capacity)) return GCORE_OK;
    uint32_t capacity = gcore_grown_capacity(queue->byte_capacity, bytes);
    uint8_t *larger = ALLOCATE(&bus->allocator, uint8_t, (size_t)capacity + SMALL_PAYLOAD);
    if (larger == NULL) return GCORE_ERR_MEMORY;
    if (queue->bytes != NULL) memcpy(larger, queue->bytes, queue->stop_byte);
    free_bytes(bus);
    queue->bytes = larger;
    queue->byte_capacity = capacity;
    return GCORE_OK;
}

static void slide_to_front(gcore_bus *bus) {
    event_queue *queue = &bus->queue;
    if (queue->first == 0 || queue->bytes == NULL) return;
    memmove(queue->events, queue->events + queue->first, queued_count(bus) * sizeof *queue->events);
    memmove(queue->bytes, queue->bytes + queue->first_byte, queued_bytes(bus));
    queue->stop -= queue->first;
    queue->due_stop -= min_u32(queue->due_stop, queue->first);
    queue->stop_byte -= queue->first_byte;
    queue->first = queue->first_byte = 0;
}

// A slide leaves both arrays at least half empty, so its cost is spread over the posts that fill them again.
static gcore_status make_room_for_post(gcore_bus *bus, uint32_t size) {
    const event_queue *queue = &bus->queue;
    ENSURE(bus->max_queued == 0 || queued_count(bus) < bus->max_queued, GCORE_ERR_FULL,
           "the queue is full: it holds the bus's max_queued events");
    ENSURE(queued_count(bus) < GCORE_BUS_MAX_QUEUED, GCORE_ERR_LIMIT,
           "the queue holds GCORE_BUS_MAX_QUEUED events: flush it, or stop listeners from posting more than they hear");
    ENSURE(queued_bytes(bus) + size <= GCORE_BUS_MAX_QUEUED_BYTES, GCORE_ERR_LIMIT,
           "the queue's payloads would pass GCORE_BUS_MAX_QUEUED_BYTES");
    if (queue->bytes == NULL || queue->stop == queue->capacity || queue->stop_byte + size > queue->byte_capacity) {
        TRY(gcore_bus_queue_grow(bus, 2 * queued_count(bus) + 1, 2 * queued_bytes(bus) + size));
        slide_to_front(bus);
    }
    set_quick_bounds(bus);
    return GCORE_OK;
}

// A call of memcpy would cost more than all the rest of a post. A payload has often just been written field by field,
// and a load wider than a field would wait for those stores to retire, so this copies four words, which may overlap.
static ALWAYS_INLINE void copy_payload(uint8_t *to, const uint8_t *from, size_t size) {
    if (LIKELY(size >= 4 && size <= SMALL_PAYLOAD)) {
        size_t last = size - 4, second = size / 8 * 4, third = last - second;
        store_u32(to, load_u32(from));
        store_u32(to + second, load_u32(from + second));
        store_u32(to + third, load_u32(from + third));
        store_u32(to + last, load_u32(from + last));
    } else {
        copy_bytes(to, from, size);
    }
}

static ALWAYS_INLINE void push_event(gcore_channel *channel, const queued_event *event, const void *payload,
                                     uint32_t size) {
    event_queue *queue = &channel->bus->queue;
    uint8_t *room = queue->bytes + queue->stop_byte;
    queue->stop_byte += size;
    channel->posts++;
    queue->events[queue->stop++] = *event;
    copy_payload(room, payload, size);
}

static NEVER_INLINE gcore_status post_with_checks(gcore_channel *channel, const void *payload, uint32_t size) {
    TRY(check_event(channel, payload, size));
    TRY(make_room_for_post(channel->bus, size));
    push_event(channel, &(queued_event){.channel_id = channel->id, .size = size}, payload, size);
    if (channel->bus->trace != NULL) gcore_channel_trace_post(channel, payload, size);
    return GCORE_OK;
}

gcore_status gcore_channel_post(gcore_channel *channel, const void *payload, uint32_t size) {
    if (UNLIKELY(channel == NULL) || UNLIKELY(size != channel->post_size) || UNLIKELY(lacks_payload(payload, size)))
        return post_with_checks(channel, payload, size);
    const event_queue *queue = &channel->bus->queue;
    if (UNLIKELY(queue->stop >= queue->quick_stop) || UNLIKELY(queue->stop_byte + size > queue->quick_stop_byte))
        return post_with_checks(channel, payload, size);
    push_event(channel, &channel->full_event, payload, size);
    return GCORE_OK;
}

// Removes one channel's events and keeps the order of the rest.
void gcore_bus_queue_drop(gcore_bus *bus, gcore_channel *channel) {
    if (queued_on(channel) == 0) return;
    event_queue *queue = &bus->queue;
    uint32_t old_stop = queue->stop, old_due_stop = queue->due_stop, from_byte = queue->first_byte;
    queue->stop = queue->first;
    queue->stop_byte = queue->first_byte;
    for (uint32_t place = queue->first; place < old_stop; place++) {
        queued_event event = queue->events[place];
        if (event.channel_id == channel->id) {
            queue->due_stop -= place < old_due_stop;
        } else {
            queue->events[queue->stop++] = event;
            memmove(queue->bytes + queue->stop_byte, queue->bytes + from_byte, event.size);
            queue->stop_byte += event.size;
        }
        from_byte += event.size;
    }
    channel->dequeued = channel->posts;
}

// Events of muted channels are dropped on the way to the first that is not.
static uint32_t first_audible(const gcore_bus *bus) {
    uint32_t place = bus->queue.first;
    while (place < bus->queue.stop && bus->by_id[bus->queue.events[place].channel_id]->muted) place++;
    return place;
}

int32_t gcore_bus_take_batch(gcore_bus *bus, gcore_event *events, uint32_t capacity, void *payloads,
                             uint32_t payload_capacity) {
    TRY(check_bus_is_open(bus));
    REQUIRE(events != NULL && capacity > 0, "events must have room for at least one event");
    REQUIRE(payloads != NULL || payload_capacity == 0, "the payload buffer is NULL, but payload_capacity is not 0");
    ENSURE(!bus->flushing, GCORE_ERR_BUSY, "events cannot be taken while the bus is being flushed");
    event_queue *queue = &bus->queue;
    uint32_t first = first_audible(bus);
    ENSURE(first == queue->stop || queue->events[first].size <= payload_capacity, GCORE_ERR_FULL,
           "payload_capacity is less than the size of the next event");

    uint32_t taken = 0;
    for (uint32_t used = 0; taken < capacity && queued_count(bus) > 0;) {
        uint32_t size = queue->events[queue->first].size;
        gcore_channel *channel = bus->by_id[queue->events[queue->first].channel_id];
        uint64_t offset =
            size > 0 ? ((uint64_t)used + channel->alignment - 1) & ~(uint64_t)(channel->alignment - 1) : 0;
        if (!channel->muted && offset + size > payload_capacity) break;
        const uint8_t *payload = queue->bytes + queue->first_byte;
        queue->first++;
        queue->first_byte += size;
        channel->dequeued++;
        if (channel->muted) continue;
        events[taken++] = (gcore_event){.channel_id = channel->id, .size = size, .offset = (uint32_t)offset};
        if (size == 0) continue;
        copy_payload((uint8_t *)payloads + offset, payload, size);
        used = (uint32_t)offset + size;
    }
    gcore_bus_queue_rewind(bus);
    return (int32_t)taken;
}

int32_t gcore_bus_take(gcore_bus *bus, gcore_event *event, void *payload, uint32_t payload_capacity) {
    REQUIRE(event != NULL, "event is NULL");
    return gcore_bus_take_batch(bus, event, 1, payload, payload_capacity);
}

uint32_t gcore_bus_queued(const gcore_bus *bus) {
    REQUIRE_OR(0, bus != NULL, "bus is NULL");
    return queued_count(bus);
}

gcore_status gcore_bus_clear(gcore_bus *bus) {
    REQUIRE(bus != NULL, "bus is NULL");
    for (uint32_t i = 0; i < bus->channel_count; i++) bus->by_name[i]->dequeued = bus->by_name[i]->posts;
    bus->queue.stop = bus->queue.first;
    if (bus->flushing) gcore_bus_unsettle(bus);
    gcore_bus_queue_rewind(bus);
    return GCORE_OK;
}

gcore_status gcore_bus_reserve(gcore_bus *bus, uint32_t events, uint32_t payload_bytes) {
    TRY(check_bus_is_open(bus));
    ENSURE(events <= GCORE_BUS_MAX_QUEUED, GCORE_ERR_LIMIT, "events is more than GCORE_BUS_MAX_QUEUED");
    ENSURE(payload_bytes <= GCORE_BUS_MAX_QUEUED_BYTES, GCORE_ERR_LIMIT,
           "payload_bytes is more than GCORE_BUS_MAX_QUEUED_BYTES");
    return gcore_bus_queue_grow(bus, 2 * events, 2 * payload_bytes);
}
