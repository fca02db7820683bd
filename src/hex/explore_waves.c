// A* in waves, for wide searches and for every query that is not plain.
//
// Cell by cell, A* waits on one cache miss and one mispredicted branch after another. A wave settles many cells of one
// key, steps from them all, and queues all that they reached. None of those loops has an unpredictable branch, and
// their turns do not wait for each other.
#include "explore.h"

// The steps tried from part of a wave, and a bit for each that improved a node. Packing the list as it is made would
// tie the address of each store to the load before it.
enum { MOST_STEPS = 64, STEPS_AHEAD = 3 };
typedef struct arrivals {
    cell_node cells[MOST_STEPS];
    uint64_t improved;
} arrivals;

// Among the last ties, one dive to the goal would do, and each further cell in the wave makes another. That waste is
// kept below the work done so far.
static uint32_t wave_width(const gcore_hex_search *search, uint32_t distance) {
    if (search->goal_count == 0) return WIDEST_WAVE;
    return min_u32(WIDEST_WAVE, 1 + search->expanded / (2 * distance + 2));
}

static uint32_t take_cells(gcore_hex_search *search, frontier_cell *taken) {
    const frontier_cell *cells = search->cells;
    queue_link *links = search->links;
    uint32_t *head = queue_head(&search->queue, search->now), item = *head, last, count = 0;
    uint32_t width = wave_width(search, cells[item].distance);
    do {
        PREFETCH(&search->nodes[cells[item].slot]);
        prefetch_around(search, cells[item].slot, search->uses_landmarks ? 3 : 1, search->uses_landmarks);
        taken[count++] = cells[item];
        last = item;
        item = links[item].next;
    } while ((count < width) & (item != NO_ITEM));
    links[last].next = search->free_item;
    search->free_item = *head;
    search->free_count += count;
    *head = item;
    return count;
}

static gcore_status settle_wave(gcore_hex_search *search) {
    uint32_t now = search->now;
    if (!queue_advance(&search->queue, search->links, &now) || now > search->max_key)
        return outcome_when_exhausted(search);
    search->now = now;
    frontier_cell taken[WIDEST_WAVE];
    uint32_t count = take_cells(search, taken);

    uint64_t *nodes = search->nodes;
    const uint64_t base = search->base, max_cost = search->max_cost;
    cell_node *next = search->wave;
    for (uint32_t i = 0; i < count; i++) {
        frontier_cell at = taken[i];
        uint64_t node = nodes[at.slot], cost = cost_in(node, base);
        nodes[at.slot] = base + node % NODE_UNIT;
        *next = (cell_node){node, at.slot};
        next += cost <= max_cost;
        if (UNLIKELY(at.distance <= search->worth_noting) && cost <= max_cost &&
            gcore_hex_explore_arrive(search, at, cost, now))
            return GCORE_OK;
    }
    search->wave_count = (uint32_t)(next - search->wave);
    return STILL_SEARCHING;
}

static ALWAYS_INLINE uint64_t offer(uint64_t *nodes, uint32_t slot, uint64_t node, cell_node *tried) {
    uint64_t old = nodes[slot];
    nodes[slot] = node < old ? node : old;
    *tried = (cell_node){node, slot};
    return improves(node, old);
}

// Each steps from the cells of the wave after the first `rest`, newest last.

static void step_ahead(gcore_hex_search *search, uint32_t rest, arrivals *reached) {
    const uint32_t *steps = search->map->grid.steps;
    const uint16_t *costs = search->map->costs;
    uint64_t *nodes = search->nodes, improved = 0;
    cell_node *next = reached->cells;
    for (uint32_t i = search->wave_count; i-- > rest; next += STEPS_AHEAD) {
        cell_node from = search->wave[i];
        size_t heading = from.node % NODE_UNIT;
        uint32_t right = from.slot + steps[heading + 5], left = from.slot + steps[heading + 1];
        uint32_t ahead = from.slot + steps[heading];
        uint64_t three = offer(nodes, right, node_after(from.node, modulo_six[heading + 5], costs[right]), next);
        three += 2 * offer(nodes, left, node_after(from.node, modulo_six[heading + 1], costs[left]), next + 1);
        three += 4 * offer(nodes, ahead, node_after(from.node, heading, costs[ahead]), next + 2);
        improved |= three << (next - reached->cells);
    }
    reached->improved = improved;
}

static void step_all_round(gcore_hex_search *search, uint32_t rest, arrivals *reached) {
    uint32_t count = 0;
    reached->improved = 0;
    for (uint32_t i = search->wave_count; i-- > rest;) {
        cell_node from = search->wave[i];
        place at = {cell_of_slot(&search->map->grid, from.slot), from.slot};
        for (uint32_t direction = 0; direction < DIRECTIONS; direction++) {
            place to = place_beside(search->map, at, direction);
            if (search->step_cost != NULL && search->nodes[to.slot] <= from.node) continue; // not worth a call
            uint64_t node = node_after(from.node, direction, price_step(search, at, direction, to));
            if (search->outcome < GCORE_OK) return;
            reached->improved |= offer(search->nodes, to.slot, node, &reached->cells[count]) << count;
            count++;
        }
    }
}

static ALWAYS_INLINE void queue_with(gcore_hex_search *search, const arrivals *reached, bool one_goal, bool landmarks) {
    const uint32_t now = search->now;
    frontier_cell cells[MOST_STEPS];
    uint32_t keys[MOST_STEPS], count = 0;
    for (uint64_t left = reached->improved; left != 0; left &= left - 1) {
        cell_node to = reached->cells[lowest_bit(left)];
        frontier_cell at = {to.slot, one_goal ? distance_to_only_goal(search, to.slot)
                                              : distance_to_goals(search, cell_of_slot(&search->map->grid, to.slot))};
        keys[count] = key_of(search, at, to.node, now, landmarks);
        cells[count++] = at;
    }
    queue_link *links = search->links;
    uint32_t item = search->free_item;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next_free = links[item].next;
        search->cells[item] = cells[i];
        queue_push(&search->queue, links, now, item, keys[i]);
        item = next_free;
    }
    search->free_item = item;
    search->free_count -= count;
}

static void queue_arrivals(gcore_hex_search *search, const arrivals *reached) {
    if (search->goal_count != 1 || search->map->grid.wraps)
        queue_with(search, reached, false, search->uses_landmarks);
    else if (search->uses_landmarks)
        queue_with(search, reached, true, true);
    else
        queue_with(search, reached, true, false);
}

gcore_status gcore_hex_explore_in_waves(gcore_hex_search *search, uint32_t until) {
    const bool plain = steps_are_plain(search);
    arrivals reached;
    while (search->expanded < until) {
        if (search->wave_count == 0) {
            gcore_status outcome = settle_wave(search);
            if (outcome != STILL_SEARCHING) return outcome;
        }
        uint32_t count = min_u32(search->wave_count, until - search->expanded);
        count = min_u32(count, plain ? MOST_STEPS / STEPS_AHEAD : MOST_STEPS / DIRECTIONS);
        uint32_t rest = search->wave_count - count;
        if (plain && search->expanded > 0) // the start has no cell before it
            step_ahead(search, rest, &reached);
        else
            step_all_round(search, rest, &reached);
        if (search->outcome < GCORE_OK) return search->outcome;
        while (UNLIKELY(search->free_count < count * DIRECTIONS)) TRY(gcore_hex_search_free_more_items(search));
        queue_arrivals(search, &reached);
        search->wave_count = rest;
        search->expanded += count;
    }
    return STILL_SEARCHING;
}
