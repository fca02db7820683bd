// Cells to points and back, in every kind of layout.
#include "fixtures.h"
#include "host_mode.h"

#include <gamecore/hex_pixel.h>
#include <math.h>

enum { LAYOUTS = 4, CELLS = 61 };

static gcore_hex_pixel_layout layout_number(uint32_t number) {
    return (gcore_hex_pixel_layout){10, 15, 35, -71, .orientation = number % 2, .y_up = number / 2};
}

TEST(centers_follow_the_published_matrices) {
    for (uint32_t number = 0; number < LAYOUTS; number++) {
        gcore_hex_pixel_layout layout = layout_number(number);
        gcore_hex_point center = gcore_hex_to_pixel(&layout, 3, -8);
        double x = layout.orientation ? 1.5 * 3 : sqrt(3) * (3 - 8 / 2.0);
        double y = layout.orientation ? sqrt(3) * (3 / 2.0 - 8) : 1.5 * -8;
        assert_near(center.x, 35 + 10 * x, 1e-12);
        assert_near(center.y, -71 + (layout.y_up ? -15 : 15) * y, 1e-12);
    }
    assert_near(gcore_hex_to_pixel(NULL, 0, 2).y, 3, 0);
    assert_near(gcore_hex_to_pixel(&(gcore_hex_pixel_layout){.size_x = 4}, 0, 2).y, 12, 0);
}

TEST(centers_round_trip_out_to_the_largest_coordinates) {
    gcore_hex cells[CELLS], back[CELLS];
    gcore_hex_point centers[CELLS];
    for (uint32_t i = 0; i < 3 * LAYOUTS; i++) {
        gcore_hex_pixel_layout layout = layout_number(i % LAYOUTS);
        int32_t out = ((int32_t)i / LAYOUTS - 1) * GCORE_HEX_MAX_COORDINATE;
        gcore_hex_spiral_at(out, out, 4, cells, CELLS);
        assert_ok(gcore_hex_to_pixel_batch(&layout, cells, CELLS, centers));
        assert_ok(gcore_hex_from_pixel_batch(&layout, centers, CELLS, back));
        assert_memory_equal(back, cells, sizeof cells);
    }
}

static gcore_hex pick_between(const gcore_hex_pixel_layout *layout, gcore_hex_point a, gcore_hex_point b, double part) {
    return gcore_hex_from_pixel(layout, a.x + (b.x - a.x) * part, a.y + (b.y - a.y) * part);
}

static void check_border(const gcore_hex_pixel_layout *layout, gcore_hex cell, const gcore_hex_point *corners, int d) {
    gcore_hex beside = gcore_hex_neighbor(cell, d);
    gcore_hex_point center = gcore_hex_to_pixel(layout, cell.q, cell.r), theirs[6], a = corners[d],
                    b = corners[(d + 1) % 6];
    assert_int_equal(gcore_hex_corners(layout, beside.q, beside.r, theirs, 6), 6);
    assert_memory_equal(&a, &theirs[(d + 4) % 6], sizeof a);
    assert_memory_equal(&b, &theirs[(d + 3) % 6], sizeof b);
    for (int i = 0; i < 3; i++) {
        double along = 0.001 + 0.499 * i;
        gcore_hex_point border = {a.x + (b.x - a.x) * along, a.y + (b.y - a.y) * along};
        assert_same_cell(pick_between(layout, center, border, 1 - 1e-9), cell);
        assert_same_cell(pick_between(layout, center, border, 1 + 1e-9), beside);
        gcore_hex on_it = gcore_hex_from_pixel(layout, border.x, border.y);
        assert_true(gcore_hex_equal(on_it, cell) || gcore_hex_equal(on_it, beside));
    }
}

TEST(picking_changes_cell_exactly_at_the_drawn_border) {
    gcore_hex cells[CELLS];
    gcore_hex_point corners[6 * CELLS];
    gcore_hex_spiral_at(-1, -1, 4, cells, CELLS);
    for (uint32_t number = 0; number < LAYOUTS; number++) {
        gcore_hex_pixel_layout layout = layout_number(number);
        assert_ok(gcore_hex_corners_batch(&layout, cells, CELLS, corners));
        for (int i = 0; i < 6 * CELLS; i++) check_border(&layout, cells[i / 6], corners + (i - i % 6), i % 6);
    }
}

TEST(flush_to_zero_changes_nothing) {
    gcore_hex_pixel_layout layout = {.origin_y = 0x1p-1040};
    set_flush_to_zero(true);
    gcore_hex_point center = gcore_hex_to_pixel(&layout, 0, 0);
    set_flush_to_zero(false);
    assert_true(center.y == 0x1p-1040);
}

TEST(bad_layouts_and_points_are_named) {
    static const struct {
        gcore_hex_pixel_layout layout;
        const char *cause;
    } cases[] = {{{.size_x = -1}, "size_x"},          {{.size_y = NAN}, "size_y"}, {{.origin_x = INFINITY}, "origin_x"},
                 {{.orientation = 2}, "orientation"}, {{.y_up = 2}, "y_up"},       {{.reserved = {0, 1}}, "reserved"}};
    gcore_hex_point points[2] = {{5, 5}, {1e30, 0}};
    gcore_hex cells[2] = {{7, 7}, {7, 7}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(gcore_hex_corners(&cases[i].layout, 0, 0, points, 2), GCORE_ERR_ARGUMENT, cases[i].cause);
        assert_invalid(gcore_hex_from_pixel_batch(&cases[i].layout, points, 1, cells), cases[i].cause);
    }
    assert_invalid(gcore_hex_from_pixel_batch(NULL, points, 2, cells), "2^30");
    assert_leaves_error(gcore_hex_from_pixel(NULL, 0, NAN), GCORE_ERR_ARGUMENT, "finite");
    assert_true(points[0].x == 5 && cells[0].q == 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(centers_follow_the_published_matrices),
        cmocka_unit_test(centers_round_trip_out_to_the_largest_coordinates),
        cmocka_unit_test(picking_changes_cell_exactly_at_the_drawn_border),
        cmocka_unit_test(flush_to_zero_changes_nothing),
        cmocka_unit_test(bad_layouts_and_points_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
