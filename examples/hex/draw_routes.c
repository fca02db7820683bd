// Draws the guide's pictures of a route with a movement range, and of a flow field.
#include "svg.h"

#include <gamecore/hex_flow.h>

enum { WIDTH = 20, HEIGHT = 9, CELLS = WIDTH * HEIGHT };

static const char land[] = "......#......~~....."
                           "......#.....~~~~...."
                           "......#.....~~~~.##."
                           "..~~..#..#...~~~.#.."
                           "..~~..#..#...~~..#.."
                           ".........#....~..#.."
                           ".........#....~..###"
                           ".........#....~~...."
                           ".........#....~~....";
static const gcore_hex_pixel_layout layout = {.size_x = 21, .origin_x = 26, .origin_y = 28};
static const gcore_hex start = {1, 1}, goal = {16, 4};

static gcore_hex_point center_of(gcore_hex cell) { return gcore_hex_to_pixel(&layout, cell.q, cell.r); }

static FILE *draw_land(const gcore_hex_map *map, const char *name, gcore_hex cells[CELLS]) {
    FILE *svg = svg_open(name, 762, 308);
    gcore_hex_map_cells(map, cells, CELLS);
    for (int i = 0; svg != NULL && i < CELLS; i++) {
        const char *color = land[i] == '#' ? "#4a4f57" : land[i] == '~' ? "#a9d3c5" : "#e8e8e2";
        svg_cell(svg, &layout, cells[i], gcore_hex_equal(cells[i], goal) ? "#ffc04d" : color);
    }
    return svg;
}

static bool draw_route(const gcore_hex_map *map, gcore_hex_search *search) {
    gcore_hex_query query = {.start = start, .goal = goal};
    gcore_hex path[CELLS], cells[CELLS];
    gcore_hex_side sides[6 * CELLS];
    gcore_hex_route route;
    uint32_t cell_count, side_count;
    if (gcore_hex_find_path(search, &query, path, CELLS, &route) != GCORE_OK ||
        gcore_hex_find_reachable(search, &query, 4, cells, NULL, CELLS, &cell_count) != GCORE_OK ||
        gcore_hex_find_outline(search, cells, cell_count, sides, 6 * CELLS, &side_count) != GCORE_OK)
        return false;

    FILE *svg = draw_land(map, "hex_route.svg", cells);
    if (svg == NULL) return false;
    for (uint32_t i = 0; i < side_count; i++) {
        gcore_hex_point corners[6];
        gcore_hex_corners(&layout, sides[i].cell.q, sides[i].cell.r, corners, 6);
        svg_line(svg, corners[sides[i].direction], corners[(sides[i].direction + 1) % 6], "#2f7fd1", 3);
    }
    for (uint32_t i = 1; i < route.length; i++) svg_line(svg, center_of(path[i - 1]), center_of(path[i]), "#d9482b", 5);
    svg_line(svg, center_of(start), center_of(start), "#d9482b", 18);
    return svg_close(svg);
}

static bool draw_flow(const gcore_hex_map *map, const gcore_hex_flow *flow) {
    gcore_hex cells[CELLS], next[CELLS];
    FILE *svg = draw_land(map, "hex_flow.svg", cells);
    if (svg == NULL) return false;
    bool sampled = gcore_hex_flow_sample(flow, cells, CELLS, NULL, NULL, next) == GCORE_OK;
    for (int i = 0; sampled && i < CELLS; i++) {
        if (land[i] == '#') continue;
        gcore_hex_point from = center_of(cells[i]), to = center_of(next[i]);
        svg_line(svg, from, (gcore_hex_point){(from.x + to.x) / 2, (from.y + to.y) / 2}, "#1f5c99", 2);
        svg_line(svg, from, from, "#1f5c99", 7);
    }
    return svg_close(svg) && sampled;
}

int main(void) {
    uint16_t costs[CELLS];
    for (int i = 0; i < CELLS; i++) costs[i] = land[i] == '#' ? GCORE_HEX_WALL : land[i] == '~' ? 4 : 1;
    gcore_hex_map *map = gcore_hex_map_create(&(gcore_hex_map_desc){.width = WIDTH, .height = HEIGHT});
    gcore_hex_search *search = NULL;
    gcore_hex_flow *flow = NULL;
    if (map != NULL && gcore_hex_map_set_costs(map, costs, CELLS) == GCORE_OK) search = gcore_hex_search_create(map);
    if (search != NULL) flow = gcore_hex_flow_create(map, &(gcore_hex_flow_desc){.goals = &goal, .goal_count = 1});
    bool drawn = flow != NULL && draw_route(map, search) && draw_flow(map, flow);
    if (gcore_last_status() != GCORE_OK) fprintf(stderr, "%s\n", gcore_last_error());
    gcore_hex_flow_destroy(flow);
    gcore_hex_search_destroy(search);
    gcore_hex_map_destroy(map);
    return drawn ? 0 : 1;
}
