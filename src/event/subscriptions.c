// Subscriptions: their handles, and the two hash tables that find them by listener and by user pointer.
#include "bus.h"

// Fibonacci hashing (Knuth, The Art of Computer Programming, volume 3, section 6.4).
static uint64_t scramble(uint64_t key) {
    uint64_t product = key * UINT64_C(0x9E3779B97F4A7C15);
    return product ^ product >> 32;
}

static uint32_t *bucket_of(const gcore_bus *bus, int table, const subscriber *key) {
    uint64_t hash = scramble((uintptr_t)key->call.user);
    if (table == BY_IDENTITY) hash = scramble(hash + (uintptr_t)key->call.listener) + key->channel->id;
    return &bus->buckets[(size_t)table * bus->bucket_count + (scramble(hash) & (bus->bucket_count - 1))];
}

// New entries go in front, so the order among those of one user pointer does not depend on addresses.
static void link_subscription(gcore_bus *bus, uint32_t index) {
    for (int table = 0; table < INDEX_COUNT; table++) {
        uint32_t *head = bucket_of(bus, table, &bus->subscriptions[index]);
        bus->subscriptions[index].links[table] = (chain_links){.previous = NO_SLOT, .next = *head};
        if (*head != NO_SLOT) bus->subscriptions[*head].links[table].previous = index;
        *head = index;
    }
}

static void unlink_subscription(gcore_bus *bus, uint32_t index) {
    for (int table = 0; table < INDEX_COUNT; table++) {
        chain_links links = bus->subscriptions[index].links[table];
        if (links.next != NO_SLOT) bus->subscriptions[links.next].links[table].previous = links.previous;
        if (links.previous != NO_SLOT)
            bus->subscriptions[links.previous].links[table].next = links.next;
        else
            *bucket_of(bus, table, &bus->subscriptions[index]) = links.next;
    }
}

static uint32_t first_in_bucket(const gcore_bus *bus, int table, const subscriber *key) {
    return bus->bucket_count > 0 ? *bucket_of(bus, table, key) : NO_SLOT;
}

static uint32_t find_by_identity(const gcore_bus *bus, const subscriber *key) {
    uint32_t index = first_in_bucket(bus, BY_IDENTITY, key);
    for (; index != NO_SLOT; index = bus->subscriptions[index].links[BY_IDENTITY].next) {
        const subscriber *other = &bus->subscriptions[index];
        if (other->channel == key->channel && other->call.listener == key->call.listener &&
            other->call.user == key->call.user)
            break;
    }
    return index;
}

static gcore_status reserve_buckets(gcore_bus *bus) {
    if (bus->subscription_count < bus->bucket_count) return GCORE_OK;
    uint32_t count = gcore_grown_capacity(bus->bucket_count, 1);
    uint32_t *buckets = ALLOCATE(&bus->allocator, uint32_t, (size_t)INDEX_COUNT * count);
    if (buckets == NULL) return GCORE_ERR_MEMORY;
    DEALLOCATE(&bus->allocator, bus->buckets, (size_t)INDEX_COUNT * bus->bucket_count);
    bus->buckets = buckets;
    bus->bucket_count = count;
    for (uint32_t i = 0; i < INDEX_COUNT * count; i++) buckets[i] = NO_SLOT;
    for (uint32_t index = 0; index < bus->subscription_slots.count; index++)
        if (slots_is_live(&bus->subscription_slots, index)) link_subscription(bus, index);
    return GCORE_OK;
}

static gcore_status reserve_subscription(gcore_channel *channel) {
    gcore_bus *bus = channel->bus;
    ENSURE(bus->subscription_count < GCORE_BUS_MAX_LISTENERS, GCORE_ERR_LIMIT,
           "the bus has GCORE_BUS_MAX_LISTENERS subscriptions");
    TRY(gcore_slots_reserve(&bus->subscription_slots, &bus->allocator, 1));
    TRY(RESERVE(&bus->allocator, bus->subscriptions, bus->subscription_capacity, bus->subscription_slots.capacity));
    TRY(gcore_channel_row_reserve(channel));
    return reserve_buckets(bus);
}

void gcore_bus_free_subscriptions(gcore_bus *bus) {
    gcore_slots_free(&bus->subscription_slots, &bus->allocator);
    DEALLOCATE(&bus->allocator, bus->subscriptions, bus->subscription_capacity);
    DEALLOCATE(&bus->allocator, bus->buckets, (size_t)INDEX_COUNT * bus->bucket_count);
}

static gcore_handle subscribe(gcore_channel *channel, gcore_listener_call call, listener_entry entry, uint32_t flags) {
    if (check_channel_is_open(channel) != GCORE_OK) return 0;
    REQUIRE_OR(0, call.listener != NULL, "listener is NULL");
    REQUIRE_OR(0, (flags & ~GCORE_LISTENER_ONCE) == 0, "flags must be 0 or GCORE_LISTENER_ONCE");
    gcore_bus *bus = channel->bus;
    subscriber added = {.channel = channel, .call = call};
    uint32_t existing = find_by_identity(bus, &added);
    if (existing != NO_SLOT) return slots_handle(&bus->subscription_slots, existing);

    gcore_channel_disturb(channel);
    if (reserve_subscription(channel) != GCORE_OK) return 0;
    gcore_handle handle = slots_acquire(&bus->subscription_slots, channel->row_length);
    entry.subscription = handle_index(handle);
    entry.once = (flags & GCORE_LISTENER_ONCE) != 0;
    gcore_channel_row_append(channel, call, entry);
    bus->subscriptions[entry.subscription] = added;
    bus->subscription_count++;
    link_subscription(bus, entry.subscription);
    return handle;
}

gcore_handle gcore_channel_subscribe_with(gcore_channel *channel, gcore_listener_fn *listener, void *user,
                                          int32_t priority, uint32_t flags) {
    return subscribe(channel, (gcore_listener_call){(gcore_any_fn *)listener, user},
                     (listener_entry){.priority = priority}, flags);
}

gcore_handle gcore_channel_subscribe(gcore_channel *channel, gcore_listener_fn *listener, void *user) {
    return gcore_channel_subscribe_with(channel, listener, user, 0, 0);
}

gcore_handle gcore_channel_subscribe_via_with(gcore_channel *channel, gcore_thunk_fn *thunk, gcore_relay_fn *relay,
                                              gcore_any_fn *listener, void *user, int32_t priority, uint32_t flags) {
    REQUIRE_OR(0, thunk != NULL, "thunk is NULL");
    return subscribe(channel, (gcore_listener_call){listener, user},
                     (listener_entry){.thunk = thunk, .relay = relay, .priority = priority}, flags);
}

gcore_handle gcore_channel_subscribe_via(gcore_channel *channel, gcore_thunk_fn *thunk, gcore_any_fn *listener,
                                         void *user) {
    return gcore_channel_subscribe_via_with(channel, thunk, NULL, listener, user, 0, 0);
}

static listener_entry *entry_of(const gcore_bus *bus, uint32_t index) {
    return &bus->subscriptions[index].channel->entries[bus->subscription_slots.slots[index].value];
}

void gcore_bus_end_subscription(gcore_bus *bus, uint32_t index) {
    gcore_channel *channel = bus->subscriptions[index].channel;
    gcore_channel_disturb(channel);
    entry_of(bus, index)->gone = true;
    channel->gaps++;
    unlink_subscription(bus, index);
    slots_release(&bus->subscription_slots, index);
    bus->subscription_count--;
}

static gcore_status check_subscription(const gcore_channel *channel, gcore_handle handle) {
    REQUIRE(channel != NULL, "channel is NULL");
    const gcore_bus *bus = channel->bus;
    ENSURE(slots_find(&bus->subscription_slots, handle) != NULL &&
               bus->subscriptions[handle_index(handle)].channel == channel,
           GCORE_ERR_STALE, "subscription is stale: it names no listener of this channel");
    return GCORE_OK;
}

gcore_status gcore_channel_unsubscribe(gcore_channel *channel, gcore_handle subscription) {
    TRY(check_subscription(channel, subscription));
    gcore_bus_end_subscription(channel->bus, handle_index(subscription));
    return GCORE_OK;
}

gcore_status gcore_channel_unsubscribe_via(gcore_channel *channel, gcore_any_fn *listener, void *user) {
    REQUIRE(channel != NULL, "channel is NULL");
    REQUIRE(listener != NULL, "listener is NULL");
    uint32_t index = find_by_identity(channel->bus, &(subscriber){.channel = channel, .call = {listener, user}});
    ENSURE(index != NO_SLOT, GCORE_ERR_STALE, "this listener and user pointer are not subscribed to the channel");
    gcore_bus_end_subscription(channel->bus, index);
    return GCORE_OK;
}

gcore_status gcore_channel_unsubscribe_listener(gcore_channel *channel, gcore_listener_fn *listener, void *user) {
    return gcore_channel_unsubscribe_via(channel, (gcore_any_fn *)listener, user);
}

int32_t gcore_bus_unsubscribe_user(gcore_bus *bus, const void *user) {
    REQUIRE(bus != NULL, "bus is NULL");
    int32_t ended = 0;
    for (uint32_t index = first_in_bucket(bus, BY_USER, &(subscriber){.call.user = (void *)user}); index != NO_SLOT;) {
        uint32_t next = bus->subscriptions[index].links[BY_USER].next;
        if (bus->subscriptions[index].call.user == user) {
            gcore_bus_end_subscription(bus, index);
            ended++;
        }
        index = next;
    }
    return ended;
}

gcore_status gcore_channel_mute_listener(gcore_channel *channel, gcore_handle subscription, uint32_t muted) {
    TRY(check_subscription(channel, subscription));
    gcore_channel_disturb(channel);
    entry_of(channel->bus, handle_index(subscription))->muted = muted != 0;
    return GCORE_OK;
}
