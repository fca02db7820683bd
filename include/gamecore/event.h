/// @file
/// Events: named, typed channels on a bus, delivered at once or through one queue.
///
/// A coin raises "picked up" and knows nothing of the score, the sound or the HUD that listen.
///
/// @code
/// struct coin { int value; };
/// GCORE_EVENT(coin_picked, struct coin)
/// static void add_score(const struct coin *coin, void *score) { *(int *)score += coin->value; }
///
/// gcore_bus *bus = gcore_bus_create(NULL);
/// coin_picked_channel coins = coin_picked_create(bus, "A coin was picked up");
/// coin_picked_subscribe(coins, add_score, &score);
/// coin_picked_emit(coins, &(struct coin){5});  // now
/// coin_picked_post(coins, &(struct coin){7});  // at the next flush
/// gcore_bus_flush(bus);
/// gcore_bus_destroy(bus);
/// @endcode
///
/// Listeners may call their own bus; the few calls that they may not make say so. One thread at a time may use a bus
/// and its channels, except that calls which take a const object may run side by side.
#ifndef GCORE_EVENT_H
#define GCORE_EVENT_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The most channels on one bus.
#define GCORE_BUS_MAX_CHANNELS 8192
/// The most subscriptions on one bus.
#define GCORE_BUS_MAX_LISTENERS 16777216
/// The most events in the queue.
#define GCORE_BUS_MAX_QUEUED 4194304
/// The most bytes of payload in the queue.
#define GCORE_BUS_MAX_QUEUED_BYTES 268435456
/// How deep deliveries may nest on one bus. An emit or flush that would go deeper is GCORE_ERR_LIMIT, and so is every
/// other until the outermost event has been delivered, so that a recursion that branches ends too.
#define GCORE_BUS_MAX_DEPTH 64
/// The longest name of a channel, in bytes.
#define GCORE_CHANNEL_MAX_NAME 255
/// The longest description of a channel, in bytes.
#define GCORE_CHANNEL_MAX_DESCRIPTION 4095
/// The largest payload, in bytes.
#define GCORE_CHANNEL_MAX_PAYLOAD 1048576
/// The strictest alignment of a payload, in bytes.
#define GCORE_CHANNEL_MAX_ALIGNMENT 4096

/// Channel flag: among listeners of one priority, the last to subscribe runs first.
#define GCORE_CHANNEL_NEWEST_FIRST 1u
/// Channel flag: a payload has any size from 0 to `payload_size`; listeners ask gcore_channel_event_size() for it.
#define GCORE_CHANNEL_VARIABLE_SIZE 2u

/// Subscription flag: the subscription ends just before its listener's first call.
#define GCORE_LISTENER_ONCE 1u

/// Traced: an emitted event is about to reach its listeners.
#define GCORE_BUS_TRACE_EMIT 0
/// Traced: an event has joined the queue.
#define GCORE_BUS_TRACE_POST 1
/// Traced: a flush is about to deliver an event.
#define GCORE_BUS_TRACE_FLUSH 2

/// A set of channels that share one queue.
typedef struct gcore_bus gcore_bus;
/// One kind of event and its listeners.
typedef struct gcore_channel gcore_channel;

/// Hears an event. The payload is valid until the listener returns, whatever the listener does to the bus.
typedef void gcore_listener_fn(const void *payload, void *user);
/// Holds a function of any type, which must be cast back before it is called.
typedef void gcore_any_fn(void);
/// Casts `listener` back to its real type and calls it.
typedef void gcore_thunk_fn(gcore_any_fn *listener, const void *payload, void *user);
/// A listener of any type, with its user pointer.
typedef struct gcore_listener_call {
    gcore_any_fn *listener; ///< to be cast back to its real type
    void *user;             ///< as it was subscribed
} gcore_listener_call;
/// Does a thunk's work for a whole row of listeners, which saves a jump on each. It makes `calls[i]` for as long as
/// `i < *count`, reading `*count` afresh each time, and returns how many calls it made.
typedef uint32_t gcore_relay_fn(const gcore_listener_call *calls, const uint32_t *count, const void *payload);
/// Sees an event pass; `what` is a GCORE_BUS_TRACE_ constant. Events that the hook itself causes are not traced.
typedef void gcore_bus_trace_fn(gcore_channel *channel, uint32_t what, const void *payload, uint32_t size, void *user);

/// How to make a bus. Every field has a default.
typedef struct gcore_bus_desc {
    uint32_t max_queued;        ///< a post past this many events is GCORE_ERR_FULL; 0: up to GCORE_BUS_MAX_QUEUED
    uint32_t flags;             ///< none is defined yet: must be 0
    gcore_allocator allocator;  ///< all zero: the C library's
    void *reserved_pointers[4]; ///< must be NULL
    uint64_t reserved[8];       ///< must be 0
} gcore_bus_desc;

/// How to make a channel. Only `name` is required.
typedef struct gcore_channel_desc {
    const char *name;           ///< not empty, and unique on its bus; snapshots go by it
    const char *description;    ///< for the people who read a listing; may be NULL
    uint32_t payload_size;      ///< in bytes; 0: events carry nothing
    uint32_t flags;             ///< GCORE_CHANNEL_NEWEST_FIRST, GCORE_CHANNEL_VARIABLE_SIZE
    uint32_t payload_alignment; ///< of a queued payload as it is handed out: a power of two; 0: enough for any standard
                                ///< type of that size. An emit passes on the caller's own pointer.
    uint32_t reserved_word;     ///< must be 0
    void *reserved_pointers[2]; ///< must be NULL
    uint64_t reserved[8];       ///< must be 0
} gcore_channel_desc;

/// What a listing shows of a channel.
typedef struct gcore_channel_info {
    const char *name;           ///< valid as long as the channel
    const char *description;    ///< likewise; never NULL
    uint32_t id;                ///< as gcore_channel_id()
    uint32_t payload_size;      ///< the size of a payload, or its maximum
    uint32_t payload_alignment; ///< never 0
    uint32_t flags;             ///< as in the desc
    uint32_t listeners;         ///< subscriptions, muted ones included
    uint32_t queued;            ///< its events in the queue
    uint32_t muted;             ///< 1 or 0
    uint32_t reserved_word;     ///< set to 0
    uint64_t events;            ///< emitted or posted so far, heard or not; a load leaves it alone
    uint64_t reserved[5];       ///< set to 0
} gcore_channel_info;

/// An event taken from the queue.
typedef struct gcore_event {
    uint32_t channel_id; ///< as gcore_channel_id()
    uint32_t size;       ///< of the payload, in bytes
    uint32_t offset;     ///< of the payload in the caller's buffer: a multiple of the channel's alignment
    uint32_t reserved;   ///< set to 0
} gcore_event;

/// Makes a bus. `desc` may be NULL.
GCORE_API gcore_bus *gcore_bus_create(const gcore_bus_desc *desc);

/// Frees a bus with its channels and queue. From one of its own callbacks, no further listener starts, calls that would
/// add or deliver anything are GCORE_ERR_BUSY, and the memory goes when the outermost call on the bus returns.
GCORE_API void gcore_bus_destroy(gcore_bus *bus);

/// Adds a channel, which lives until it or its bus is destroyed.
GCORE_API gcore_channel *gcore_channel_create(gcore_bus *bus, const gcore_channel_desc *desc);

/// Ends a channel's subscriptions, drops its queued events and frees its name. From a callback, none of its listeners
/// starts afterwards, and calls that would add or deliver to it are GCORE_ERR_STALE until the outermost event has been
/// delivered; then the pointer is invalid.
GCORE_API void gcore_channel_destroy(gcore_channel *channel);

/// Finds a channel by name.
/// @return the channel, or NULL (GCORE_ERR_STALE) if the bus has none of that name
GCORE_API gcore_channel *gcore_bus_find(const gcore_bus *bus, const char *name);

/// As gcore_bus_find(), but refuses a channel whose payloads are not all `payload_size` bytes (GCORE_ERR_ARGUMENT).
GCORE_API gcore_channel *gcore_bus_find_sized(const gcore_bus *bus, const char *name, uint32_t payload_size);

/// Finds a channel by its id.
/// @return the channel, or NULL (GCORE_ERR_STALE)
GCORE_API gcore_channel *gcore_bus_channel(const gcore_bus *bus, uint32_t id);

/// Lists the channels in the byte order of their names.
/// @return the number of channels, whether or not they fit
GCORE_API uint32_t gcore_bus_channels(const gcore_bus *bus, gcore_channel **channels, uint32_t capacity);

/// A channel's number: the lowest from 1 up that was free on its bus when it was made. 0 on an error.
GCORE_API uint32_t gcore_channel_id(const gcore_channel *channel);

/// Reads a channel's description and counts.
GCORE_API gcore_status gcore_channel_get_info(const gcore_channel *channel, gcore_channel_info *info);

/// Adds a listener at priority 0, in amortised constant time. One added during an emit waits for the next.
/// @return the subscription, or 0. If this function and user pointer already listen here, their subscription, as it is.
GCORE_API gcore_handle gcore_channel_subscribe(gcore_channel *channel, gcore_listener_fn *listener, void *user);

/// As gcore_channel_subscribe(). A higher `priority` runs earlier; `flags` is 0 or GCORE_LISTENER_ONCE.
GCORE_API gcore_handle gcore_channel_subscribe_with(gcore_channel *channel, gcore_listener_fn *listener, void *user,
                                                    int32_t priority, uint32_t flags);

/// For typed layers: as gcore_channel_subscribe(), for a listener of any type, which `thunk` calls. The thunk is no
/// part of a subscription's identity, since each source file has its own.
GCORE_API gcore_handle gcore_channel_subscribe_via(gcore_channel *channel, gcore_thunk_fn *thunk,
                                                   gcore_any_fn *listener, void *user);

/// As gcore_channel_subscribe_via(), with the `priority` and `flags` of gcore_channel_subscribe_with(). `relay` may be
/// NULL. The listeners that come with one must all have the same type, since any of their relays may call them all.
GCORE_API gcore_handle gcore_channel_subscribe_via_with(gcore_channel *channel, gcore_thunk_fn *thunk,
                                                        gcore_relay_fn *relay, gcore_any_fn *listener, void *user,
                                                        int32_t priority, uint32_t flags);

/// Ends a subscription in amortised constant time. Its listener is not called again, even by an emit under way.
/// @return GCORE_ERR_STALE, harmlessly, if it is gone already
GCORE_API gcore_status gcore_channel_unsubscribe(gcore_channel *channel, gcore_handle subscription);

/// As gcore_channel_unsubscribe(), by function and user pointer.
GCORE_API gcore_status gcore_channel_unsubscribe_listener(gcore_channel *channel, gcore_listener_fn *listener,
                                                          void *user);

/// As gcore_channel_unsubscribe_listener(), for a listener of any type.
GCORE_API gcore_status gcore_channel_unsubscribe_via(gcore_channel *channel, gcore_any_fn *listener, void *user);

/// Ends every subscription with this user pointer, on all channels, in time proportional to their number: the call for
/// a pool's `on_release`.
/// @return how many it ended, or a negative status
GCORE_API int32_t gcore_bus_unsubscribe_user(gcore_bus *bus, const void *user);

/// Mutes a listener (`muted` not 0) or lets it hear again, at once. It keeps its place, and a one-shot its shot.
GCORE_API gcore_status gcore_channel_mute_listener(gcore_channel *channel, gcore_handle subscription, uint32_t muted);

/// Mutes a channel (`muted` not 0) or lets it speak again, at once. Posts are still queued; an event is lost if the
/// channel is muted when the event is emitted, flushed or taken.
GCORE_API gcore_status gcore_channel_mute(gcore_channel *channel, uint32_t muted);

/// Calls the listeners now: by priority, then in the order they subscribed. Never allocates.
/// @param channel the channel
/// @param payload may be NULL if `size` is 0
/// @param size must be the channel's, or at most that with GCORE_CHANNEL_VARIABLE_SIZE
GCORE_API gcore_status gcore_channel_emit(gcore_channel *channel, const void *payload, uint32_t size);

/// From a listener: keeps the channel's innermost event from the listeners that have not heard it yet.
/// @return GCORE_ERR_ARGUMENT if the channel is not delivering an event
GCORE_API gcore_status gcore_channel_stop(gcore_channel *channel);

/// From a listener: the payload size of the channel's innermost event.
/// @return the size, or GCORE_ERR_ARGUMENT if the channel is not delivering an event
GCORE_API int32_t gcore_channel_event_size(const gcore_channel *channel);

/// Copies an event to the back of the bus's queue. The arguments are those of gcore_channel_emit().
/// @return GCORE_ERR_FULL at the bus's `max_queued`, GCORE_ERR_LIMIT at a limit of the library
GCORE_API gcore_status gcore_channel_post(gcore_channel *channel, const void *payload, uint32_t size);

/// Delivers the queued events in the order of posting, across channels. What is posted meanwhile waits for the next
/// flush. Never allocates.
/// @return GCORE_ERR_BUSY during another flush of this bus
GCORE_API gcore_status gcore_bus_flush(gcore_bus *bus);

/// Takes the oldest queued event and calls no listener or hook.
/// @param bus the bus
/// @param event receives the channel and the size
/// @param payload receives the payload; may be NULL if `payload_capacity` is 0
/// @param payload_capacity the bytes of room there
/// @return 1, or 0 if the queue is empty, or a negative status: GCORE_ERR_FULL if the payload does not fit, which
///         leaves the event queued, and GCORE_ERR_BUSY during a flush
GCORE_API int32_t gcore_bus_take(gcore_bus *bus, gcore_event *event, void *payload, uint32_t payload_capacity);

/// As gcore_bus_take(), for as many events as fit in both `events` and `payloads`. The rest stay queued.
/// @return how many it took, or a negative status
GCORE_API int32_t gcore_bus_take_batch(gcore_bus *bus, gcore_event *events, uint32_t capacity, void *payloads,
                                       uint32_t payload_capacity);

/// The number of events in the queue.
GCORE_API uint32_t gcore_bus_queued(const gcore_bus *bus);

/// Drops every queued event, those that a flush under way has not reached included.
GCORE_API gcore_status gcore_bus_clear(gcore_bus *bus);

/// Makes room, so that no post allocates while the queue holds at most `events` events and `payload_bytes` of payload.
GCORE_API gcore_status gcore_bus_reserve(gcore_bus *bus, uint32_t events, uint32_t payload_bytes);

/// Sets the hook that sees every emit, post and flushed event, on muted channels too. NULL removes it.
GCORE_API gcore_status gcore_bus_set_trace(gcore_bus *bus, gcore_bus_trace_fn *trace, void *user);

/// Writes a snapshot of the queue, by channel name. Listeners and muting are no part of it. Refused from the bus's own
/// callbacks.
/// @return the snapshot's full size, or 0 on an error; the buffer holds a snapshot only if that is at most `capacity`
GCORE_API size_t gcore_bus_save(const gcore_bus *bus, void *buffer, size_t capacity);

/// Replaces the queue with a snapshot's, all or nothing. Each event needs a channel of its name that accepts its size.
/// Runs no callback, and is refused from the bus's own.
GCORE_API gcore_status gcore_bus_load(gcore_bus *bus, const void *buffer, size_t size);

/// Tells whether gcore_bus_load() would accept a snapshot, short of running out of memory.
GCORE_API gcore_status gcore_bus_check(const gcore_bus *bus, const void *buffer, size_t size);

#ifdef __cplusplus
}
#endif

#include "event_typed.h"

#endif
