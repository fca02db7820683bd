// The A* loop (Hart, Nilsson and Raphael, "A formal basis for the heuristic determination of minimum cost paths",
// 1968). It is written once and compiled four times: for plain queries and for all others, with and without landmarks.
#include "search.h"

// The larger of the two triangle inequalities, over all landmarks. Compilers turn the loop into a few vector
// operations.
static ALWAYS_INLINE uint32_t landmark_estimate(const landmark_bounds *bounds, const landmark_row *row, uint32_t cost,
                                                uint32_t shift) {
    int16_t step = (int16_t)landmark_step(cost, shift), best = 0;
    for (uint32_t i = 0; i < LANDMARKS; i++) {
        int16_t ahead = (int16_t)(bounds->nearest_end[i] - row->distances[i]);
        int16_t behind = (int16_t)(row->distances[i] - step - bounds->furthest_entry[i]);
        int16_t larger = (int16_t)(ahead > behind ? ahead : behind);
        best = (int16_t)(larger > best ? larger : best);
    }
    return (uint32_t)best << shift;
}

static bool is_better_end(const gcore_hex_search *search, const route_end *end) {
    const route_end *best = &search->end;
    if (end->distance != best->distance) return end->distance < best->distance;
    if (end->cost != best->cost) return end->cost < best->cost;
    const hex_grid *grid = &search->map->grid;
    return gcore_hex_grid_index(grid, end->at.cell) < gcore_hex_grid_index(grid, best->at.cell);
}

// Takes note of a settled cell that may be where the route ends. True if it is.
static bool arrive(gcore_hex_search *search, route_end end, uint32_t key) {
    if (search->goal_count == 0) {
        if (search->reached_costs != NULL && search->reached.count < search->reached.capacity)
            search->reached_costs[search->reached.count] = (uint32_t)end.cost;
        list_add(&search->reached, end.at.cell);
        return false;
    }
    if (is_better_end(search, &end)) search->end = end;
    // No cell nearer than this can be reached, but others as near and as cheap may come first in cell order.
    if (end.distance <= search->stop_range) search->max_key = key;
    return end.distance <= search->range;
}

// What the loop reads for every cell, copied out of the search so that its stores do not force reloads.
typedef struct explorer {
    uint64_t *nodes;
    const uint16_t *costs;
    const landmark_row *landmarks;
    queue_link *links;
    gcore_hex *cells;
    uint64_t base, least_cost;
    gcore_hex goal;
    uint32_t now, free_item, free_count, stop_range, step_floor, landmark_shift;
} explorer;

static ALWAYS_INLINE uint32_t distance_left(const gcore_hex_search *search, const explorer *work, gcore_hex cell,
                                            bool plain) {
    return plain ? length_of(cell.q - work->goal.q, cell.r - work->goal.r) : distance_to_goals(search, cell);
}

static ALWAYS_INLINE void reach(gcore_hex_search *search, explorer *work, place to, uint32_t direction, uint64_t cost,
                                bool plain, bool landmarks) {
    work->nodes[to.slot] = work->base + ((cost + 1) << NODE_COST_SHIFT) + direction;
    uint32_t distance = max_u32(distance_left(search, work, to.cell, plain), work->stop_range);
    uint64_t estimate = (uint64_t)(distance - work->stop_range) * work->step_floor;
    if (landmarks) {
        uint32_t bound =
            landmark_estimate(&search->bounds, &work->landmarks[to.slot], work->costs[to.slot], work->landmark_shift);
        estimate = bound > estimate ? bound : estimate;
    }
    // Keys stop at the top, where any route is too dear to report and only its existence matters.
    uint64_t whole_key = cost + estimate - work->least_cost;
    uint32_t key = whole_key < UINT32_MAX ? (uint32_t)whole_key : UINT32_MAX;
    if (landmarks) key = max_u32(key, work->now); // a forged snapshot must not break the queue
    uint32_t item = work->free_item;
    work->free_item = work->links[item].next;
    work->free_count--;
    work->cells[item] = to.cell;
    queue_push(&search->queue, work->links, work->now, item, key);
}

static ALWAYS_INLINE bool improves(const explorer *work, uint32_t slot, uint64_t cost) {
    return work->base + ((cost + 2) << NODE_COST_SHIFT) <= work->nodes[slot];
}

// A cell costs the same from every side, so the three neighbors that the cell before could reach are better reached
// from there. Testing the other three before acting on any costs one mispredicted branch, not several.
static ALWAYS_INLINE void expand_ahead(gcore_hex_search *search, explorer *work, place from, uint32_t heading,
                                       uint64_t cost, bool landmarks) {
    const uint32_t *steps = search->map->grid.steps;
    uint32_t leftmost = turned(heading, 5), better = 0;
    for (uint32_t turn = 0; turn < 3; turn++) {
        uint32_t slot = from.slot + steps[leftmost + turn], step = work->costs[slot];
        better |= (uint32_t)((step != GCORE_HEX_WALL) & improves(work, slot, cost + step)) << turn;
    }
    for (; better != 0; better &= better - 1) {
        uint32_t direction = leftmost + lowest_bit(better);
        place to = {gcore_hex_add(from.cell, unit_steps[direction]), from.slot + steps[direction]};
        reach(search, work, to, modulo_six[direction], cost + work->costs[to.slot], true, landmarks);
    }
}

static ALWAYS_INLINE bool expand_all_round(gcore_hex_search *search, explorer *work, place from, uint64_t cost,
                                           bool plain, bool landmarks) {
    for (uint32_t direction = 0; direction < DIRECTIONS; direction++) {
        place to = place_beside(search->map, from, direction);
        if (!improves(work, to.slot, cost + 1)) continue;
        uint32_t step = price_step(search, from, direction, to);
        if (search->outcome < GCORE_OK) return false;
        if (step != GCORE_HEX_WALL && improves(work, to.slot, cost + step))
            reach(search, work, to, direction, cost + step, plain, landmarks);
    }
    return true;
}

static ALWAYS_INLINE void store_frontier(gcore_hex_search *search, const explorer *work) {
    search->now = work->now;
    search->free_item = work->free_item;
    search->free_count = work->free_count;
}

static ALWAYS_INLINE void load_frontier(const gcore_hex_search *search, explorer *work) {
    work->links = search->links;
    work->cells = search->cells;
    work->now = search->now;
    work->free_item = search->free_item;
    work->free_count = search->free_count;
}

static gcore_status outcome_when_exhausted(const gcore_hex_search *search) {
    return search->flags & GCORE_HEX_NEAREST || search->goal_count == 0 ? GCORE_OK : GCORE_ERR_NO_PATH;
}

static ALWAYS_INLINE gcore_status explore_with(gcore_hex_search *search, uint64_t budget, bool plain, bool landmarks) {
    const gcore_hex_map *map = search->map;
    explorer work = {.nodes = search->nodes,
                     .costs = map->costs,
                     .landmarks = map->landmarks,
                     .base = search->base,
                     .least_cost = search->least_cost,
                     .goal = search->goals[0],
                     .stop_range = search->stop_range,
                     .step_floor = search->step_floor,
                     .landmark_shift = map->landmark_shift};
    load_frontier(search, &work);
    const bool nearest = search->flags & GCORE_HEX_NEAREST;
    uint32_t worth_noting = nearest || search->goal_count == 0 ? search->end.distance : search->range;
    gcore_status outcome = STILL_SEARCHING;
    uint32_t expanded = 0;

    while (expanded < budget) {
        uint32_t item = queue_pop(&search->queue, work.links, &work.now);
        if (UNLIKELY(item == NO_ITEM || work.now > search->max_key)) {
            outcome = outcome_when_exhausted(search);
            break;
        }
        place at = {work.cells[item], slot_of(&map->grid, work.cells[item])};
        work.links[item].next = work.free_item;
        work.free_item = item;
        work.free_count++;

        uint64_t node = work.nodes[at.slot] - work.base;
        if (node < NODE_UNIT) continue; // settled since it was queued
        uint32_t heading = (uint32_t)(node % NODE_UNIT);
        uint64_t cost = (node >> NODE_COST_SHIFT) - 1;
        work.nodes[at.slot] = work.base + heading;
        if (UNLIKELY(cost > search->max_cost)) continue;

        uint32_t distance = distance_left(search, &work, at.cell, plain);
        if (UNLIKELY(distance <= worth_noting)) {
            if (arrive(search, (route_end){at, distance, cost}, work.now)) {
                outcome = GCORE_OK;
                break;
            }
            worth_noting = distance;
        }
        if (UNLIKELY(work.free_count < DIRECTIONS)) {
            store_frontier(search, &work);
            gcore_status status = gcore_hex_search_free_more_items(search);
            if (status != GCORE_OK) return status;
            load_frontier(search, &work);
        }
        expanded++;
        if (plain && LIKELY(heading != NODE_IS_START))
            expand_ahead(search, &work, at, heading, cost, landmarks);
        else if (!expand_all_round(search, &work, at, cost, plain, landmarks))
            return search->outcome;
    }
    store_frontier(search, &work);
    search->expanded += expanded;
    return outcome;
}

gcore_status gcore_hex_explore(gcore_hex_search *search, uint64_t budget) {
    if (is_plain(search->map) && search->step_cost == NULL && search->goal_count == 1)
        return search->uses_landmarks ? explore_with(search, budget, true, true)
                                      : explore_with(search, budget, true, false);
    return search->uses_landmarks ? explore_with(search, budget, false, true)
                                  : explore_with(search, budget, false, false);
}
