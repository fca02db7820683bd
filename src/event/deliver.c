// Calling listeners, for an emit or a flush.
//
// A tidy row is called by a bare loop. Whatever changes the channel meanwhile ends that loop, and a careful one, which
// looks at each listener before calling it, takes over from where it got to.
#include "bus.h"

static void disturb_delivery(delivery *under_way) {
    if (under_way->horizon != UNDISTURBED) return;
    under_way->quick_count = 0;
    under_way->horizon = under_way->channel->next_serial;
}

// To be called before any change to a channel's listeners.
void gcore_channel_disturb(gcore_channel *channel) {
    channel->quick_size = NO_SIZE;
    for (delivery *under_way = channel->bus->deliveries; under_way < channel->bus->top; under_way++)
        if (under_way->channel == channel) disturb_delivery(under_way);
}

// Makes every delivery under way look at the bus again: a flush at its queue, the outermost at what is left to settle.
void gcore_bus_unsettle(gcore_bus *bus) {
    bus->unsettled = true;
    for (delivery *under_way = bus->deliveries; under_way < bus->top; under_way++) disturb_delivery(under_way);
}

static void stop_delivery(delivery *under_way) {
    under_way->quick_count = 0;
    under_way->horizon = STOPPED;
}

void gcore_channel_stop_all(gcore_channel *channel) {
    channel->quick_size = NO_SIZE;
    for (delivery *under_way = channel->bus->deliveries; under_way < channel->bus->top; under_way++)
        if (under_way->channel == channel) stop_delivery(under_way);
}

static delivery *innermost_delivery(const gcore_channel *channel) {
    REQUIRE_OR(NULL, channel != NULL, "channel is NULL");
    for (delivery *under_way = channel->bus->top; under_way > channel->bus->deliveries;)
        if ((--under_way)->channel == channel) return under_way;
    fail(GCORE_ERR_ARGUMENT, "channel is not delivering an event: this call is for its listeners");
    return NULL;
}

gcore_status gcore_channel_stop(gcore_channel *channel) {
    delivery *under_way = innermost_delivery(channel);
    if (under_way == NULL) return GCORE_ERR_ARGUMENT;
    stop_delivery(under_way);
    return GCORE_OK;
}

int32_t gcore_channel_event_size(const gcore_channel *channel) {
    const delivery *under_way = innermost_delivery(channel);
    if (under_way == NULL) return GCORE_ERR_ARGUMENT;
    return (int32_t)(has_fixed_size(channel) ? channel->max_size : under_way->size);
}

static ALWAYS_INLINE delivery *begin_delivery(gcore_bus *bus, gcore_channel *channel) {
    delivery *started = bus->top++;
    started->channel = channel;
    return started;
}

// The bus and the channel may be gone afterwards.
static void end_delivery(delivery *ended) {
    gcore_bus *bus = ended->channel->bus;
    ended->horizon = UNDISTURBED;
    bus->top = ended;
    if (bus->unsettled) gcore_bus_settle(bus);
}

static ALWAYS_INLINE void call_plain(const gcore_listener_call *call, const void *payload) {
    ((gcore_listener_fn *)call->listener)(payload, call->user);
}

// Makes the call at `*made`, and tells whether the row goes on.
static ALWAYS_INLINE bool relay_step(const gcore_listener_call *calls, size_t *made, const uint32_t *count,
                                     const void *payload) {
    call_plain(&calls[(*made)++], payload);
    return LIKELY((uint32_t)*made < *count);
}

// The relay of plain listeners, for a row that is not empty. Unrolling it spares most of the jumps back.
static ALWAYS_INLINE uint32_t relay_plain(const gcore_listener_call *calls, const uint32_t *count,
                                          const void *payload) {
    size_t made = 0;
#define STEP relay_step(calls, &made, count, payload)
    while (STEP && STEP && STEP && STEP && STEP && STEP && STEP && STEP) continue; // NOLINT(misc-redundant-expression)
#undef STEP
    return (uint32_t)made;
}

// The place after the first `passed` of the entries that a delivery began with. Sorting keeps those in their order.
static uint32_t place_after(const gcore_channel *channel, uint64_t horizon, uint32_t passed) {
    uint32_t place = 0;
    for (; passed > 0; place++) passed -= channel->entries[place].serial < horizon;
    return place;
}

static void call_carefully(delivery *under_way, const void *payload, uint32_t passed) {
    gcore_channel *channel = under_way->channel;
    if (under_way->horizon == STOPPED) return;
    uint32_t place = place_after(channel, under_way->horizon, passed);
    while (place < channel->row_length) {
        listener_entry entry = channel->entries[place];
        gcore_listener_call call = channel->calls[place++];
        if (entry.serial >= under_way->horizon) continue;
        passed++;
        if (entry.gone || entry.muted || channel->muted) continue;
        if (entry.once) gcore_bus_end_subscription(channel->bus, entry.subscription);
        if (entry.thunk != NULL)
            entry.thunk(call.listener, payload, call.user);
        else
            call_plain(&call, payload);
        if (under_way->horizon == STOPPED) return;
        bool row_was_sorted = channel->entries[place - 1].serial != entry.serial;
        if (row_was_sorted) place = place_after(channel, under_way->horizon, passed);
    }
}

static NEVER_INLINE void finish_carefully(delivery *under_way, const void *payload, uint32_t passed) {
    call_carefully(under_way, payload, passed);
    end_delivery(under_way);
}

// Calls a tidy row until it ends or is disturbed, and returns how many calls that made.
static ALWAYS_INLINE uint32_t call_quickly(const gcore_channel *channel, delivery *under_way, const void *payload) {
    if (channel->shape == ALL_PLAIN) {
        under_way->quick_count = channel->row_length;
        return relay_plain(channel->calls, &under_way->quick_count, payload);
    }
    if (LIKELY(channel->shape == ONE_PLAIN)) {
        call_plain(&channel->only_call, payload);
        return 1;
    }
    if (channel->shape == ONE_TYPED) {
        channel->entries->thunk(channel->only_call.listener, payload, channel->only_call.user);
        return 1;
    }
    if (channel->shape == EMPTY) return 0;
    under_way->quick_count = channel->row_length;
    return channel->entries->relay(channel->calls, &under_way->quick_count, payload);
}

static row_shape shape_of_row(const gcore_channel *channel) {
    uint32_t plain = 0, relayed = 0;
    for (uint32_t place = 0; place < channel->row_length; place++) {
        const listener_entry *entry = &channel->entries[place];
        if (entry->gone || entry->once || entry->muted) return IRREGULAR;
        plain += entry->thunk == NULL;
        relayed += entry->relay != NULL;
    }
    if (channel->row_length == 0) return EMPTY;
    if (channel->row_length == 1) return plain == 1 ? ONE_PLAIN : ONE_TYPED;
    if (plain == channel->row_length) return ALL_PLAIN;
    return relayed == channel->row_length ? ALL_RELAYED : IRREGULAR;
}

static void run_trace(gcore_channel *channel, uint32_t what, const void *payload, uint32_t size) {
    gcore_bus *bus = channel->bus;
    if (bus->trace == NULL || bus->tracing) return;
    bus->tracing = true;
    bus->trace(channel, what, payload, size, bus->trace_user);
    bus->tracing = false;
}

static NEVER_INLINE void deliver_with_checks(gcore_channel *channel, uint32_t what, const void *payload,
                                             uint32_t size) {
    gcore_channel_row_tidy(channel);
    if (channel->bus->trace == NULL && !channel->muted && has_fixed_size(channel)) {
        channel->shape = shape_of_row(channel);
        if (channel->row_length == 1) channel->only_call = channel->calls[0];
        if (channel->shape != IRREGULAR) channel->quick_size = size;
    }
    delivery *under_way = begin_delivery(channel->bus, channel);
    under_way->size = size;
    run_trace(channel, what, payload, size);
    finish_carefully(under_way, payload, 0);
}

void gcore_channel_trace_post(gcore_channel *channel, const void *payload, uint32_t size) {
    gcore_bus *bus = channel->bus;
    if (bus->tracing) return;
    delivery *under_way = begin_delivery(bus, channel);
    under_way->size = size;
    run_trace(channel, GCORE_BUS_TRACE_POST, payload, size);
    end_delivery(under_way);
}

// Lowering the ceiling keeps the listeners further out from starting the recursion anew.
static gcore_status check_depth(gcore_bus *bus) {
    if (bus->top < bus->ceiling) return GCORE_OK;
    bus->ceiling = bus->deliveries;
    gcore_bus_unsettle(bus);
    return fail(GCORE_ERR_LIMIT, "events are nested GCORE_BUS_MAX_DEPTH deep: a listener raises what it listens to");
}

static ALWAYS_INLINE void emit_quickly(gcore_channel *channel, gcore_bus *bus, delivery *under_way,
                                       const void *payload) {
    bus->top = under_way + 1;
    under_way->channel = channel;
    uint32_t made = call_quickly(channel, under_way, payload);
    if (LIKELY(under_way->horizon == UNDISTURBED))
        bus->top = under_way;
    else
        finish_carefully(under_way, payload, made);
}

static NEVER_INLINE gcore_status emit_with_checks(gcore_channel *channel, const void *payload, uint32_t size) {
    TRY(check_event(channel, payload, size));
    TRY(check_depth(channel->bus));
    channel->emits++;
    if (size == channel->quick_size)
        emit_quickly(channel, channel->bus, channel->bus->top, payload);
    else
        deliver_with_checks(channel, GCORE_BUS_TRACE_EMIT, payload, size);
    return GCORE_OK;
}

// The outermost delivery's record is at a fixed place, so nothing here waits for the last emit's stores.
gcore_status gcore_channel_emit(gcore_channel *channel, const void *payload, uint32_t size) {
    if (UNLIKELY(channel == NULL) || UNLIKELY(size != channel->quick_size) || UNLIKELY(lacks_payload(payload, size)) ||
        UNLIKELY(in_callback(channel->bus)))
        return emit_with_checks(channel, payload, size);
    channel->emits++;
    emit_quickly(channel, channel->bus, channel->bus->deliveries, payload);
    return GCORE_OK;
}

static ALWAYS_INLINE gcore_channel *channel_at(const gcore_bus *bus, uint32_t place) {
    return bus->by_id[bus->queue.events[place].channel_id];
}

// Takes the oldest event off the queue, and copies its payload out of the way of what listeners post.
static ALWAYS_INLINE const void *land_oldest(gcore_bus *bus, gcore_channel *channel, uint32_t size) {
    const uint8_t *payload = bus->queue.bytes + bus->queue.first_byte;
    bus->queue.first++;
    bus->queue.first_byte += size;
    channel->dequeued++;
    if (LIKELY(channel->landing == NULL)) return memcpy(bus->small_landing, payload, SMALL_PAYLOAD);
    return memcpy(channel->landing, payload, size);
}

// Returns once anything out of the ordinary has happened. Until then one delivery record serves every event, and each
// event's channel is looked up ahead of the listeners before it, so that the processor need not wait for it.
static void deliver_due_events(gcore_bus *bus) {
    delivery *under_way = bus->top++;
    gcore_channel *next = channel_at(bus, bus->queue.first);
    do {
        gcore_channel *channel = next;
        uint32_t place = bus->queue.first, size = bus->queue.events[place].size;
        next = LIKELY(place + 1 < bus->queue.due_stop) ? channel_at(bus, place + 1) : NULL;
        const void *payload = land_oldest(bus, channel, size);
        if (UNLIKELY(size != channel->quick_size)) {
            bus->top = under_way;
            deliver_with_checks(channel, GCORE_BUS_TRACE_FLUSH, payload, size);
            return;
        }
        under_way->channel = channel;
        uint32_t made = call_quickly(channel, under_way, payload);
        if (UNLIKELY(under_way->horizon != UNDISTURBED)) {
            finish_carefully(under_way, payload, made);
            return;
        }
    } while (next != NULL);
    bus->top = under_way;
}

gcore_status gcore_bus_flush(gcore_bus *bus) {
    TRY(check_bus_is_open(bus));
    ENSURE(!bus->flushing, GCORE_ERR_BUSY, "the bus is already being flushed");
    TRY(check_depth(bus));
    bus->flushing = true;
    bus->queue.due_stop = bus->queue.stop;
    while (bus->queue.first < bus->queue.due_stop) deliver_due_events(bus);
    bus->flushing = false;
    gcore_bus_queue_rewind(bus);
    if (bus->unsettled) gcore_bus_settle(bus);
    return GCORE_OK;
}
