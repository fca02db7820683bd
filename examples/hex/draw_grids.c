// Draws the guide's pictures of axial coordinates and of the four offset layouts.
#include "svg.h"

static void label_pair(FILE *svg, gcore_hex_point at, int32_t first, int32_t second) {
    char text[32];
    snprintf(text, sizeof text, "%d,%d", first, second);
    svg_text(svg, at, 13, text);
}

static bool draw_coordinates(void) {
    FILE *svg = svg_open("hex_coordinates.svg", 760, 360);
    if (svg == NULL) return false;
    gcore_hex cells[19], origin = {0, 0};
    gcore_hex_spiral(origin, 2, cells, 19);
    for (uint32_t flat = 0; flat < 2; flat++) {
        gcore_hex_pixel_layout layout = {
            .size_x = 36, .origin_x = 190 + 380.0 * flat, .origin_y = 168, .orientation = flat};
        for (int i = 0; i < 19; i++) {
            gcore_hex_point center = gcore_hex_to_pixel(&layout, cells[i].q, cells[i].r);
            int32_t ring = gcore_hex_distance(origin, cells[i]);
            svg_cell(svg, &layout, cells[i], ring == 0 ? "#ffd98a" : ring == 1 ? "#bfdcf5" : "#e8e8e2");
            label_pair(svg, center, cells[i].q, cells[i].r);
            char text[32];
            snprintf(text, sizeof text, "dir %d", gcore_hex_direction_to(origin, cells[i]));
            if (ring == 1) svg_text(svg, (gcore_hex_point){center.x, center.y + 16}, 11, text);
        }
        svg_text(svg, (gcore_hex_point){layout.origin_x, 343}, 14,
                 flat ? "GCORE_HEX_FLAT: q,r" : "GCORE_HEX_POINTY: q,r");
    }
    return svg_close(svg);
}

static bool draw_layouts(void) {
    static const char *const names[] = {"ODD_R: col,row", "EVEN_R", "ODD_Q", "EVEN_Q"};
    FILE *svg = svg_open("hex_layouts.svg", 800, 230);
    if (svg == NULL) return false;
    for (uint32_t kind = GCORE_HEX_ODD_R; kind <= GCORE_HEX_EVEN_Q; kind++) {
        gcore_hex_pixel_layout layout = {.size_x = 22,
                                         .origin_x = 200.0 * kind + (kind == GCORE_HEX_ODD_R ? 33 : 52),
                                         .origin_y = kind == GCORE_HEX_ODD_Q ? 33 : 52,
                                         .orientation = kind >= GCORE_HEX_ODD_Q ? GCORE_HEX_FLAT : GCORE_HEX_POINTY};
        for (int32_t i = 0; i < 16; i++) {
            gcore_offset tile = {i % 4, i / 4};
            gcore_hex cell = gcore_hex_from_offset(tile, kind);
            bool shoved = (uint32_t)(layout.orientation == GCORE_HEX_FLAT ? tile.col : tile.row) % 2 != kind % 2;
            svg_cell(svg, &layout, cell, shoved ? "#bfdcf5" : "#e8e8e2");
            label_pair(svg, gcore_hex_to_pixel(&layout, cell.q, cell.r), tile.col, tile.row);
        }
        svg_text(svg, (gcore_hex_point){200.0 * kind + 100, 210}, 14, names[kind]);
    }
    return svg_close(svg);
}

int main(void) { return draw_coordinates() && draw_layouts() ? 0 : 1; }
