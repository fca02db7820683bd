// Calling listeners, for an emit or a flush.
//
// A tidy row is called by a bare loop. Whatever changes the channel meanwhile ends that loop, and a careful one, which
// looks at each listener before calling it, takes over from where it got to.
#include "bus.h"

// To be called before any change to a channel's listeners.
void gcore_channel_disturb(gcore_channel *channel) {
    channel->quick_size = NO_SIZE;
    for (delivery *under_way = channel->bus->deliveries; under_way < channel->bus->top; under_way++) {
        if (under_way->channel != channel || under_way->horizon != UNDISTURBED) continue;
        under_way->quick_count = 0;
        under_way->horizon = channel->next_serial;
    }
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
    return under_way != NULL ? (int32_t)under_way->size : GCORE_ERR_ARGUMENT;
}

static ALWAYS_INLINE delivery *begin_delivery(gcore_bus *bus, gcore_channel *channel, uint32_t size) {
    delivery *started = bus->top++;
    *started = (delivery){.channel = channel, .quick_count = channel->row_length, .size = size, .horizon = UNDISTURBED};
    return started;
}

// The bus and the channel may be gone afterwards.
static ALWAYS_INLINE void end_delivery(gcore_bus *bus, delivery *ended) {
    bus->top = ended;
    if (UNLIKELY(bus->unsettled)) gcore_bus_settle(bus);
}

static ALWAYS_INLINE void call_plain(const gcore_listener_call *call, const void *payload) {
    ((gcore_listener_fn *)call->listener)(payload, call->user);
}

// The relay of plain listeners. Unrolling it spares three in four of the jumps back.
static ALWAYS_INLINE uint32_t relay_plain(const gcore_listener_call *calls, const uint32_t *count,
                                          const void *payload) {
    for (uint32_t made = 0;; calls += 4) {
        if (made >= *count) return made;
        call_plain(calls, payload);
        if (++made >= *count) return made;
        call_plain(calls + 1, payload);
        if (++made >= *count) return made;
        call_plain(calls + 2, payload);
        if (++made >= *count) return made;
        call_plain(calls + 3, payload);
        made++;
    }
}

// The place after the first `passed` of the entries that a delivery began with. Sorting keeps those in their order.
static uint32_t place_after(const gcore_channel *channel, uint64_t horizon, uint32_t passed) {
    uint32_t place = 0;
    for (; passed > 0; place++) passed -= channel->entries[place].serial < horizon;
    return place;
}

static NEVER_INLINE void call_carefully(delivery *under_way, const void *payload, uint32_t passed) {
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

static ALWAYS_INLINE void call_quickly(const gcore_channel *channel, delivery *under_way, const void *payload) {
    uint32_t made = channel->relay != NULL ? channel->relay(channel->calls, &under_way->quick_count, payload)
                                           : relay_plain(channel->calls, &under_way->quick_count, payload);
    if (UNLIKELY(under_way->horizon != UNDISTURBED)) call_carefully(under_way, payload, made);
}

// Whether a relay can call the whole of a tidy row; if so, sets the channel's.
static bool choose_relay(gcore_channel *channel) {
    uint32_t plain = 0, relayed = 0;
    for (uint32_t place = 0; place < channel->row_length; place++) {
        const listener_entry *entry = &channel->entries[place];
        if (entry->gone || entry->once || entry->muted) return false;
        plain += entry->thunk == NULL;
        relayed += entry->relay != NULL;
    }
    channel->relay = relayed > 0 ? channel->entries[0].relay : NULL;
    return plain == channel->row_length || relayed == channel->row_length;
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
    gcore_bus *bus = channel->bus;
    gcore_channel_row_tidy(channel);
    channel->events++;
    delivery *under_way = begin_delivery(bus, channel, size);
    if (bus->trace == NULL && !channel->muted && choose_relay(channel)) {
        channel->quick_size = size;
        call_quickly(channel, under_way, payload);
    } else {
        run_trace(channel, what, payload, size);
        call_carefully(under_way, payload, 0);
    }
    end_delivery(bus, under_way);
}

static ALWAYS_INLINE void deliver_quickly(gcore_bus *bus, gcore_channel *channel, const void *payload, uint32_t size) {
    channel->events++;
    delivery *under_way = begin_delivery(bus, channel, size);
    call_quickly(channel, under_way, payload);
    end_delivery(bus, under_way);
}

void gcore_channel_trace_post(gcore_channel *channel, const void *payload, uint32_t size) {
    gcore_bus *bus = channel->bus;
    if (bus->tracing) return;
    delivery *under_way = begin_delivery(bus, channel, size);
    run_trace(channel, GCORE_BUS_TRACE_POST, payload, size);
    end_delivery(bus, under_way);
}

// Lowering the ceiling keeps the listeners further out from starting the recursion anew.
static gcore_status check_depth(gcore_bus *bus) {
    if (bus->top < bus->ceiling) return GCORE_OK;
    bus->ceiling = bus->deliveries;
    bus->unsettled = true;
    return fail(GCORE_ERR_LIMIT, "events are nested GCORE_BUS_MAX_DEPTH deep: a listener raises what it listens to");
}

static NEVER_INLINE gcore_status emit_with_checks(gcore_channel *channel, const void *payload, uint32_t size) {
    TRY(check_event(channel, payload, size));
    TRY(check_depth(channel->bus));
    deliver_with_checks(channel, GCORE_BUS_TRACE_EMIT, payload, size);
    return GCORE_OK;
}

gcore_status gcore_channel_emit(gcore_channel *channel, const void *payload, uint32_t size) {
    if (UNLIKELY(channel == NULL || size != channel->quick_size || (payload == NULL && size != 0) ||
                 channel->bus->top >= channel->bus->ceiling))
        return emit_with_checks(channel, payload, size);
    deliver_quickly(channel->bus, channel, payload, size);
    return GCORE_OK;
}

static ALWAYS_INLINE void deliver_oldest(gcore_bus *bus) {
    const uint8_t *payload;
    uint32_t size;
    gcore_channel *channel = pop_event(bus, &payload, &size);
    if (LIKELY(size <= SMALL_PAYLOAD))
        memcpy(channel->landing, payload, SMALL_PAYLOAD);
    else
        memcpy(channel->landing, payload, size);
    if (LIKELY(size == channel->quick_size))
        deliver_quickly(bus, channel, channel->landing, size);
    else
        deliver_with_checks(channel, GCORE_BUS_TRACE_FLUSH, channel->landing, size);
}

gcore_status gcore_bus_flush(gcore_bus *bus) {
    TRY(check_bus_is_open(bus));
    ENSURE(!bus->flushing, GCORE_ERR_BUSY, "the bus is already being flushed");
    TRY(check_depth(bus));
    bus->flushing = true;
    for (bus->queue.due = queued_count(bus); bus->queue.due > 0;) {
        bus->queue.due--;
        deliver_oldest(bus);
    }
    bus->flushing = false;
    gcore_bus_queue_rewind(bus);
    if (bus->unsettled) gcore_bus_settle(bus);
    return GCORE_OK;
}
