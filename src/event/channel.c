// Making, finding, listing and destroying channels.
#include "../base/bytes.h"
#include "bus.h"

static int compare_name(const gcore_channel *channel, const char *name, size_t length) {
    size_t own_length = strlen(channel->name);
    int order = memcmp(channel->name, name, own_length < length ? own_length : length);
    return order != 0 ? order : (own_length > length) - (own_length < length);
}

// Where a name is in `by_name`, or would go.
static uint32_t rank_of_name(const gcore_bus *bus, const char *name, size_t length) {
    uint32_t low = 0, high = bus->channel_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (compare_name(bus->by_name[middle], name, length) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// `name` needs no terminator. Records no error.
gcore_channel *gcore_bus_lookup(const gcore_bus *bus, const char *name, size_t length) {
    uint32_t rank = rank_of_name(bus, name, length);
    return rank < bus->channel_count && compare_name(bus->by_name[rank], name, length) == 0 ? bus->by_name[rank] : NULL;
}

static gcore_status check_desc(const gcore_bus *bus, const gcore_channel_desc *desc) {
    TRY(check_bus_is_open(bus));
    REQUIRE(desc != NULL, "desc is NULL: a channel needs a name");
    REQUIRE(desc->name != NULL && desc->name[0] != '\0', "name must not be NULL or empty");
    ENSURE(!is_longer_than(desc->name, GCORE_CHANNEL_MAX_NAME), GCORE_ERR_LIMIT,
           "name is longer than GCORE_CHANNEL_MAX_NAME");
    ENSURE(desc->description == NULL || !is_longer_than(desc->description, GCORE_CHANNEL_MAX_DESCRIPTION),
           GCORE_ERR_LIMIT, "description is longer than GCORE_CHANNEL_MAX_DESCRIPTION");
    ENSURE(desc->payload_size <= GCORE_CHANNEL_MAX_PAYLOAD, GCORE_ERR_LIMIT,
           "payload_size is more than GCORE_CHANNEL_MAX_PAYLOAD");
    REQUIRE((desc->payload_alignment & (desc->payload_alignment - 1)) == 0,
            "payload_alignment must be 0 or a power of two");
    ENSURE(desc->payload_alignment <= GCORE_CHANNEL_MAX_ALIGNMENT, GCORE_ERR_LIMIT,
           "payload_alignment is more than GCORE_CHANNEL_MAX_ALIGNMENT");
    REQUIRE((desc->flags & ~(GCORE_CHANNEL_NEWEST_FIRST | GCORE_CHANNEL_VARIABLE_SIZE)) == 0,
            "flags has a bit that is no GCORE_CHANNEL_ flag");
    REQUIRE(desc->reserved_word == 0 && IS_ZEROED(desc->reserved) && IS_ZEROED(desc->reserved_pointers),
            "the desc's reserved fields must be zero");
    REQUIRE(gcore_bus_lookup(bus, desc->name, strlen(desc->name)) == NULL,
            "name is taken by another channel of this bus");
    ENSURE(bus->channel_count < GCORE_BUS_MAX_CHANNELS, GCORE_ERR_LIMIT, "the bus has GCORE_BUS_MAX_CHANNELS channels");
    return GCORE_OK;
}

// A type's size is a multiple of its alignment, so a fixed size bounds what its payload can need.
static uint32_t alignment_for(const gcore_channel_desc *desc) {
    if (desc->payload_alignment != 0) return desc->payload_alignment;
    if (desc->payload_size == 0) return 1;
    if (desc->flags & GCORE_CHANNEL_VARIABLE_SIZE) return DEFAULT_ALIGNMENT;
    return UINT32_C(1) << lowest_bit(desc->payload_size | DEFAULT_ALIGNMENT);
}

void gcore_channel_free(gcore_channel *channel) {
    const gcore_allocator *allocator = &channel->bus->allocator;
    gcore_channel_row_free(channel);
    gcore_deallocate(allocator, channel->landing, 1, channel->max_size, channel->alignment);
    gcore_string_free(allocator, channel->name);
    gcore_string_free(allocator, channel->description);
    DEALLOCATE(allocator, channel, 1);
}

static gcore_channel *allocate_channel(gcore_bus *bus, const gcore_channel_desc *desc) {
    gcore_channel *channel = ALLOCATE(&bus->allocator, gcore_channel, 1);
    if (channel == NULL) return NULL;
    *channel = (gcore_channel){.bus = bus,
                               .quick_size = NO_SIZE,
                               .next_serial = STOPPED + 1,
                               .min_size = desc->flags & GCORE_CHANNEL_VARIABLE_SIZE ? 0 : desc->payload_size,
                               .max_size = desc->payload_size,
                               .alignment = alignment_for(desc),
                               .flags = desc->flags};
    bool is_small = channel->max_size <= SMALL_PAYLOAD && channel->alignment <= SMALL_PAYLOAD;
    if (!is_small) channel->landing = gcore_allocate(&bus->allocator, 1, channel->max_size, channel->alignment);
    channel->name = gcore_string_copy(&bus->allocator, desc->name);
    channel->description = gcore_string_copy(&bus->allocator, desc->description != NULL ? desc->description : "");
    if ((is_small || channel->landing != NULL) && channel->name != NULL && channel->description != NULL) return channel;
    gcore_channel_free(channel);
    return NULL;
}

static uint32_t lowest_free_id(const gcore_bus *bus) {
    if (bus->channel_count + 1 == bus->id_count) return bus->id_count;
    uint32_t id = 1;
    while (bus->by_id[id] != NULL) id++;
    return id;
}

gcore_channel *gcore_channel_create(gcore_bus *bus, const gcore_channel_desc *desc) {
    if (check_desc(bus, desc) != GCORE_OK) return NULL;
    uint32_t id = lowest_free_id(bus);
    // NOLINTBEGIN(bugprone-sizeof-expression): these are arrays of pointers
    if (RESERVE(&bus->allocator, bus->by_id, bus->id_capacity, id + 1) != GCORE_OK) return NULL;
    if (RESERVE(&bus->allocator, bus->by_name, bus->channel_capacity, bus->channel_count + 1) != GCORE_OK) return NULL;
    // NOLINTEND(bugprone-sizeof-expression)
    gcore_channel *channel = allocate_channel(bus, desc);
    if (channel == NULL) return NULL;

    channel->id = id;
    channel->post_size = channel->max_size;
    channel->full_event = (queued_event){.channel_id = id, .size = channel->max_size};
    bus->by_id[id] = channel;
    bus->id_count = max_u32(bus->id_count, id + 1);
    uint32_t rank = rank_of_name(bus, channel->name, strlen(channel->name));
    memmove(bus->by_name + rank + 1, bus->by_name + rank, (bus->channel_count++ - rank) * sizeof(gcore_channel *));
    bus->by_name[rank] = channel;
    return channel;
}

void gcore_channel_destroy(gcore_channel *channel) {
    if (channel == NULL || channel->destroyed) return;
    gcore_bus *bus = channel->bus;
    gcore_channel_stop_all(channel);
    for (uint32_t place = 0; place < channel->row_length; place++)
        if (!channel->entries[place].gone) gcore_bus_end_subscription(bus, channel->entries[place].subscription);
    gcore_bus_queue_drop(bus, channel);

    uint32_t rank = rank_of_name(bus, channel->name, strlen(channel->name));
    memmove(bus->by_name + rank, bus->by_name + rank + 1, (--bus->channel_count - rank) * sizeof(gcore_channel *));
    bus->by_id[channel->id] = NULL;
    channel->destroyed = true;
    channel->post_size = NO_SIZE;
    channel->next_destroyed = bus->destroyed;
    bus->destroyed = channel;
    gcore_bus_unsettle(bus);
    gcore_bus_settle(bus);
}

gcore_channel *gcore_bus_find(const gcore_bus *bus, const char *name) {
    REQUIRE_OR(NULL, bus != NULL, "bus is NULL");
    REQUIRE_OR(NULL, name != NULL, "name is NULL");
    gcore_channel *channel = gcore_bus_lookup(bus, name, strlen(name));
    ENSURE_OR(NULL, channel != NULL, GCORE_ERR_STALE, "the bus has no channel of that name");
    return channel;
}

gcore_channel *gcore_bus_find_sized(const gcore_bus *bus, const char *name, uint32_t payload_size) {
    gcore_channel *channel = gcore_bus_find(bus, name);
    REQUIRE_OR(NULL, channel == NULL || (channel->min_size == payload_size && channel->max_size == payload_size),
               "payload_size differs from that of the channel with this name");
    return channel;
}

gcore_channel *gcore_bus_channel(const gcore_bus *bus, uint32_t id) {
    REQUIRE_OR(NULL, bus != NULL, "bus is NULL");
    ENSURE_OR(NULL, id != 0 && id < bus->id_count && bus->by_id[id] != NULL, GCORE_ERR_STALE,
              "the bus has no channel with that id");
    return bus->by_id[id];
}

uint32_t gcore_bus_channels(const gcore_bus *bus, gcore_channel **channels, uint32_t capacity) {
    REQUIRE_OR(0, bus != NULL, "bus is NULL");
    REQUIRE_OR(0, channels != NULL || capacity == 0, "channels is NULL, but capacity is not 0");
    copy_bytes(channels, bus->by_name, min_u32(capacity, bus->channel_count) * sizeof(gcore_channel *));
    return bus->channel_count;
}

uint32_t gcore_channel_id(const gcore_channel *channel) {
    REQUIRE_OR(0, channel != NULL, "channel is NULL");
    return channel->id;
}

gcore_status gcore_channel_get_info(const gcore_channel *channel, gcore_channel_info *info) {
    REQUIRE(channel != NULL, "channel is NULL");
    REQUIRE(info != NULL, "info is NULL");
    *info = (gcore_channel_info){.name = channel->name,
                                 .description = channel->description,
                                 .id = channel->id,
                                 .payload_size = channel->max_size,
                                 .payload_alignment = channel->alignment,
                                 .flags = channel->flags,
                                 .listeners = channel->row_length - channel->gaps,
                                 .queued = queued_on(channel),
                                 .muted = channel->muted,
                                 .events = channel->emits + channel->posts};
    return GCORE_OK;
}

gcore_status gcore_channel_mute(gcore_channel *channel, uint32_t muted) {
    REQUIRE(channel != NULL, "channel is NULL");
    gcore_channel_disturb(channel);
    channel->muted = muted != 0;
    return GCORE_OK;
}
