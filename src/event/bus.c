// Making and destroying a bus, and what has to wait until its callbacks have returned.
#include "bus.h"

static gcore_status check_desc(const gcore_bus_desc *desc) {
    ENSURE(desc->max_queued <= GCORE_BUS_MAX_QUEUED, GCORE_ERR_LIMIT, "max_queued is more than GCORE_BUS_MAX_QUEUED");
    REQUIRE(desc->flags == 0, "flags must be 0");
    REQUIRE(IS_ZEROED(desc->reserved) && IS_ZEROED(desc->reserved_pointers), "the desc's reserved fields must be zero");
    return gcore_allocator_check(&desc->allocator);
}

gcore_bus *gcore_bus_create(const gcore_bus_desc *desc) {
    static const gcore_bus_desc defaults = {0};
    if (desc == NULL) desc = &defaults;
    if (check_desc(desc) != GCORE_OK) return NULL;
    gcore_bus *bus = ALLOCATE(&desc->allocator, gcore_bus, 1);
    if (bus == NULL) return NULL;
    bus->allocator = desc->allocator;
    bus->max_queued = desc->max_queued;
    bus->top = bus->deliveries;
    bus->ceiling = bus->deliveries + GCORE_BUS_MAX_DEPTH;
    for (size_t depth = 0; depth < COUNT_OF(bus->deliveries); depth++) bus->deliveries[depth].horizon = UNDISTURBED;
    bus->id_count = 1;
    return bus;
}

static void free_bus(gcore_bus *bus) {
    for (uint32_t i = 0; i < bus->channel_count; i++) gcore_channel_free(bus->by_name[i]);
    // NOLINTBEGIN(bugprone-sizeof-expression): these are arrays of pointers
    DEALLOCATE(&bus->allocator, bus->by_name, bus->channel_capacity);
    DEALLOCATE(&bus->allocator, bus->by_id, bus->id_capacity);
    // NOLINTEND(bugprone-sizeof-expression)
    gcore_bus_free_subscriptions(bus);
    gcore_bus_queue_free(bus);
    DEALLOCATE(&bus->allocator, bus, 1);
}

// Does nothing from a callback. Otherwise the bus may be gone afterwards, unless a flush still has to return.
void gcore_bus_settle(gcore_bus *bus) {
    if (in_callback(bus)) return;
    while (bus->destroyed != NULL) {
        gcore_channel *channel = bus->destroyed;
        bus->destroyed = channel->next_destroyed;
        gcore_channel_free(channel);
    }
    if (!bus->doomed) {
        bus->ceiling = bus->deliveries + GCORE_BUS_MAX_DEPTH;
        bus->unsettled = false;
    } else if (!bus->flushing) {
        free_bus(bus);
    }
}

// Sends every emit and post down the path that makes all the checks.
static void close_quick_paths(gcore_bus *bus) {
    for (uint32_t i = 0; i < bus->channel_count; i++) bus->by_name[i]->quick_size = NO_SIZE;
    bus->queue.quick_stop = 0;
}

void gcore_bus_destroy(gcore_bus *bus) {
    if (bus == NULL) return;
    bus->doomed = true;
    gcore_bus_unsettle(bus);
    bus->queue.due_stop = 0;
    close_quick_paths(bus);
    for (const delivery *under_way = bus->deliveries; under_way < bus->top; under_way++)
        gcore_channel_stop_all(under_way->channel);
    gcore_bus_settle(bus);
}

gcore_status gcore_bus_set_trace(gcore_bus *bus, gcore_bus_trace_fn *trace, void *user) {
    REQUIRE(bus != NULL, "bus is NULL");
    bus->trace = trace;
    bus->trace_user = user;
    close_quick_paths(bus);
    return GCORE_OK;
}
