// Dijkstra's algorithm where the cost is the cell's, not the edge's. The first neighbor to reach a cell is then the
// best one, so a cell is queued only once and its own link can hold it.
#include "spread.h"

void gcore_hex_spread_reset(spread *wave) {
    const uint16_t *costs = wave->map->costs;
    queue_link *links = wave->links;
    for (size_t slot = 0, end = wave->map->grid.slot_count; slot < end; slot++)
        links[slot] = (queue_link){costs[slot] != GCORE_HEX_WALL ? UNREACHED : WALL_KEY, NO_ITEM};
    queue_clear(&wave->queue);
}

static ALWAYS_INLINE void spread_with(spread *wave, bool plain, bool for_landmark, uint32_t shift) {
    const gcore_hex_map *map = wave->map;
    const uint16_t *costs = map->costs;
    queue_link *links = wave->links;
    const uint32_t slot_count = map->grid.slot_count, max_key = wave->max_key;
    uint32_t steps[DIRECTIONS], now = 0, slot;
    memcpy(steps, map->grid.steps, sizeof steps);

    while ((slot = queue_pop(&wave->queue, links, &now)) != NO_ITEM) {
        if (UNLIKELY(slot >= slot_count)) {
            slot = wave->seed_slots[slot - slot_count];
            if (links[slot].key != now) continue;
        }
        // Testing all six before acting on any costs one mispredicted branch, not several.
        uint32_t further = 0;
        for (uint32_t direction = 0; direction < DIRECTIONS; direction++) {
            uint32_t beside = plain ? slot + steps[direction] : slot_beside(map, slot, direction);
            uint32_t cost = for_landmark ? landmark_step(costs[beside], shift) : costs[beside];
            further |= (uint32_t)((uint64_t)now + cost < links[beside].key) << direction;
        }
        for (; further != 0; further &= further - 1) {
            uint32_t direction = lowest_bit(further);
            uint32_t beside = plain ? slot + steps[direction] : slot_beside(map, slot, direction);
            uint32_t key = now + (for_landmark ? landmark_step(costs[beside], shift) : costs[beside]);
            bool allowed = plain || (for_landmark ? is_linked(map, slot, direction, beside)
                                                  : can_exit(map, beside, opposite(direction)));
            if (allowed && LIKELY(key <= max_key)) queue_push(&wave->queue, links, now, beside, key);
        }
    }
}

void gcore_hex_spread_costs(spread *wave) {
    if (is_plain(wave->map))
        spread_with(wave, true, false, 0);
    else
        spread_with(wave, false, false, 0);
}

void gcore_hex_spread_landmark(spread *wave, uint32_t shift) {
    if (is_plain(wave->map))
        spread_with(wave, true, true, shift);
    else
        spread_with(wave, false, true, shift);
}
