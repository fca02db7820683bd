// The arena: a disc of rock with roads carved from rings and diagonals, twelve gates on its rim, and the core at (0,0).
#include "game.h"

static const gcore_hex core = {0, 0};
static const gcore_hex_pixel_layout layout = {.size_x = 0.57735026918962576}; // centers are 1 apart

vec arena_point(gcore_hex cell) { return gcore_hex_to_pixel(&layout, cell.q, cell.r); }

gcore_hex arena_cell(vec point) { return gcore_hex_from_pixel(&layout, point.x, point.y); }

static bool in_disc(gcore_hex cell) { return vec_length(arena_point(cell)) < 9.2; }

enum ground arena_ground(const struct game *game, gcore_hex cell) {
    return in_disc(cell) ? game->ground[gcore_hex_map_index(game->map, cell.q, cell.r)] : OUTSIDE;
}

// Nothing may be built on the rim, so while one gate has a route, they all have.
static enum ground ground_of_rings(gcore_hex cell) {
    if (!in_disc(cell)) return OUTSIDE;
    for (int direction = 0; direction < 6; direction++)
        if (!in_disc(gcore_hex_neighbor(cell, direction))) return RESERVED_ROAD;
    int ring = gcore_hex_distance(cell, core);
    return ring <= 1 ? RESERVED_ROAD : ring == 3 || ring == 6 ? ROAD : ROCK;
}

// Carves a line, and its copies every `turn` sixths of the way round.
static void carve_spokes(struct game *game, gcore_hex way, int inner, int outer, int turn) {
    gcore_hex line[2 * ARENA_RADIUS];
    uint32_t length = gcore_hex_line(gcore_hex_scale(way, inner), gcore_hex_scale(way, outer), line, 2 * ARENA_RADIUS);
    for (int sixths = 0; sixths < 6; sixths += turn) {
        for (uint32_t i = 0; i < length; i++) {
            gcore_hex cell = gcore_hex_rotate(line[i], core, sixths);
            uint8_t *ground = &game->ground[gcore_hex_map_index(game->map, cell.q, cell.r)];
            if (*ground == ROCK) *ground = ROAD;
        }
    }
}

void arena_carve(struct game *game) {
    gcore_hex cells[CELL_COUNT];
    gcore_hex_map_cells(game->map, cells, CELL_COUNT);
    for (int i = 0; i < CELL_COUNT; i++) game->ground[i] = (uint8_t)ground_of_rings(cells[i]);
    carve_spokes(game, gcore_hex_diagonal(core, 0), 3, 5, 1);
    carve_spokes(game, gcore_hex_direction(1), 3, 6, 2);
    carve_spokes(game, gcore_hex_direction(0), 1, 3, 2);

    uint16_t costs[CELL_COUNT];
    for (int i = 0; i < CELL_COUNT; i++) costs[i] = game->ground[i] >= ROAD ? 1 : GCORE_HEX_WALL;
    gcore_hex_map_set_costs(game->map, costs, CELL_COUNT);
    gcore_hex_flow_update(game->flow);
}

gcore_hex arena_gate(int hour) { return arena_cell(vec_along((vec){0, 0}, vec_from_angle((hour - 3) * PI / 6), 8.8)); }

// The first spawner stands at the wave's hour. The others open later, and follow it round four hours apart.
int arena_spawners(const struct game *game, gcore_hex spawners[MAX_SPAWNERS]) {
    int wave = game->state.wave, count = wave < 4 ? 1 : wave < 8 ? 2 : 3;
    for (int i = 0; i < count; i++) spawners[i] = arena_gate(wave + 4 * i);
    return count;
}

int arena_routes(struct game *game, const gcore_hex *blocked, struct route routes[MAX_SPAWNERS]) {
    gcore_hex spawners[MAX_SPAWNERS];
    int count = arena_spawners(game, spawners);
    for (int i = 0; i < count; i++) {
        gcore_hex_route found;
        gcore_status status = gcore_hex_flow_preview(game->flow, blocked, blocked ? 1 : 0, spawners[i].q, spawners[i].r,
                                                     routes[i].cells, CELL_COUNT, &found);
        routes[i].length = status == GCORE_OK ? found.length : 0;
    }
    return count;
}
