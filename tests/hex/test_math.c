// Axial arithmetic, conversions and shapes. Fixed values are from Red Blob Games' guide and its reference tests.
#include "choices.h"
#include "fixtures.h"

#include <math.h>

enum { FURTHEST = GCORE_HEX_MAX_COORDINATE };
static const gcore_hex origin = {0, 0};
static const gcore_hex places[] = {{0, 0}, {-7, 3}, {5, -11}, {-FURTHEST + 99, -FURTHEST + 99}, {FURTHEST - 99, 7}};

TEST(arithmetic_gives_the_published_values) {
    assert_cell(gcore_hex_add((gcore_hex){1, -3}, (gcore_hex){3, -7}), 4, -10);
    assert_cell(gcore_hex_subtract((gcore_hex){1, -3}, (gcore_hex){3, -7}), -2, 4);
    assert_cell(gcore_hex_scale((gcore_hex){1, -3}, -2), -2, 6);
    assert_cell(gcore_hex_neighbor((gcore_hex){1, -2}, 2), 1, -3);
    assert_cell(gcore_hex_diagonal((gcore_hex){1, -2}, 3), -1, -1);
    assert_int_equal(gcore_hex_distance((gcore_hex){3, -7}, origin), 7);
    assert_cell(gcore_hex_rotate((gcore_hex){1, -3}, origin, 1), -2, -1);
    assert_cell(gcore_hex_rotate((gcore_hex){1, -3}, origin, -1), 3, -2);
    assert_cell(gcore_hex_reflect((gcore_hex){1, -3}, origin, GCORE_HEX_AXIS_Q), 1, 2);
    assert_cell(gcore_hex_reflect((gcore_hex){1, -3}, origin, GCORE_HEX_AXIS_R), 2, -3);
    assert_cell(gcore_hex_reflect((gcore_hex){11, 2}, (gcore_hex){10, 5}, GCORE_HEX_AXIS_S), 7, 6);
}

TEST(a_direction_is_any_integer_modulo_six) {
    static const gcore_hex steps[6] = {{1, 0}, {1, -1}, {0, -1}, {-1, 0}, {-1, 1}, {0, 1}};
    static const int32_t directions[] = {0, 1, 2, 3, 4, 5, 6, -1, -6, -7, INT32_MAX, INT32_MIN};
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        int32_t any = directions[i], d = (any % 6 + 6) % 6;
        assert_same_cell(gcore_hex_neighbor(origin, any), steps[d]);
        assert_same_cell(gcore_hex_diagonal(origin, any), gcore_hex_add(steps[d], steps[(d + 1) % 6]));
        assert_same_cell(gcore_hex_rotate(steps[2], origin, any), steps[(d + 2) % 6]);
        assert_int_equal(
            gcore_hex_direction_to(origin, gcore_hex_add(gcore_hex_scale(steps[d], 9), steps[(d + 4) % 6])), d);
    }
    assert_int_equal(gcore_hex_direction_to(places[1], places[1]), GCORE_HEX_NO_DIRECTION);
}

TEST(offset_and_doubled_coordinates_give_the_published_values) {
    assert_cell(gcore_hex_from_offset((gcore_offset){1, 3}, GCORE_HEX_EVEN_Q), 1, 2);
    assert_cell(gcore_hex_from_offset((gcore_offset){1, 2}, GCORE_HEX_ODD_Q), 1, 2);
    assert_cell(gcore_hex_from_offset((gcore_offset){0, -1}, GCORE_HEX_ODD_R), 1, -1);
    assert_cell(gcore_hex_from_offset((gcore_offset){0, -1}, GCORE_HEX_EVEN_R), 0, -1);
    assert_cell(gcore_hex_from_doubled((gcore_offset){1, 5}, GCORE_HEX_FLAT), 1, 2);
    assert_cell(gcore_hex_from_doubled((gcore_offset){4, 2}, GCORE_HEX_POINTY), 1, 2);
    assert_cell(gcore_hex_from_doubled((gcore_offset){-1, 0}, GCORE_HEX_POINTY), -1, 0);
}

TEST(offset_doubled_and_spiral_conversions_round_trip) {
    enum { COUNT = 331 };
    gcore_hex cells[COUNT], back[COUNT];
    gcore_offset offsets[COUNT];
    uint32_t indices[COUNT];
    for (const gcore_hex *at = places; at < places + COUNT_OF(places); at++) {
        assert_int_equal(gcore_hex_spiral_at(at->q, at->r, 10, cells, COUNT), COUNT);
        for (uint32_t layout = 0; layout < 4; layout++) {
            assert_ok(gcore_hex_to_offset_batch(cells, COUNT, layout, offsets));
            assert_ok(gcore_hex_from_offset_batch(offsets, COUNT, layout, back));
            assert_memory_equal(back, cells, sizeof cells);
            assert_ok(gcore_hex_to_doubled_batch(cells, COUNT, layout / 2, offsets));
            assert_ok(gcore_hex_from_doubled_batch(offsets, COUNT, layout / 2, back));
            assert_memory_equal(back, cells, sizeof cells);
        }
        assert_ok(gcore_hex_to_spiral_batch(cells, COUNT, at->q, at->r, indices));
        for (uint32_t i = 0; i < COUNT; i++) assert_int_equal(indices[i], i);
        assert_ok(gcore_hex_from_spiral_batch(indices, COUNT, at->q, at->r, back));
        assert_memory_equal(back, cells, sizeof cells);
    }
    assert_int_equal(gcore_hex_to_spiral(gcore_hex_from_spiral(UINT32_MAX - 1, origin), origin), UINT32_MAX - 1);
    assert_leaves_error(gcore_hex_to_spiral((gcore_hex){40000, 0}, origin), GCORE_ERR_LIMIT, "too far");
}

TEST(rounding_picks_the_nearest_center) {
    choices source = choices_from_seed(1, SIZE_MAX);
    for (int i = 0; i < 20000; i++) {
        gcore_hex near_to = places[(size_t)i % COUNT_OF(places)];
        double q = near_to.q + choose_real(&source, -3, 3), r = near_to.r + choose_real(&source, -3, 3);
        gcore_hex cell = gcore_hex_round(q, r), in_batch;
        double dq = q - cell.q, dr = r - cell.r;
        assert_true(fabs(2 * dq + dr) <= 1 && fabs(dq + 2 * dr) <= 1 && fabs(dq - dr) <= 1);
        assert_ok(gcore_hex_round_batch((double[]){q, r}, 1, &in_batch));
        assert_same_cell(in_batch, cell);
    }
}

TEST(a_point_on_a_border_rounds_the_same_way_everywhere) {
    static const double halves[][2] = {{0.5, 0}, {0, 0.5}, {0.5, 0.5}};
    for (size_t i = 0; i < COUNT_OF(places) * 3; i++) {
        gcore_hex at = places[i / 3];
        const double *half = halves[i % 3];
        assert_same_cell(gcore_hex_round(at.q + half[0], at.r + half[1]),
                         gcore_hex_add(at, gcore_hex_round(half[0], half[1])));
    }
}

TEST(a_line_is_the_rounded_segment_and_reverses_exactly) {
    gcore_hex ends[469], line[13], reversed[13];
    gcore_hex_spiral(origin, 12, ends, COUNT_OF(ends));
    for (size_t i = 0; i < COUNT_OF(ends) * COUNT_OF(places); i++) {
        gcore_hex from = places[i % COUNT_OF(places)], arm = ends[i / COUNT_OF(places)], to = gcore_hex_add(from, arm);
        uint32_t count = gcore_hex_line(from, to, line, 13);
        assert_int_equal(count, gcore_hex_distance(from, to) + 1);
        assert_int_equal(gcore_hex_line_at(to.q, to.r, from.q, from.r, reversed, 13), count);
        for (uint32_t k = 0; k < count; k++) {
            double part = k > 0 ? (double)k / (count - 1) : 0;
            assert_same_cell(line[k], gcore_hex_add(from, gcore_hex_round(arm.q * part + 1e-6, arm.r * part + 2e-6)));
            assert_same_cell(line[k], reversed[count - 1 - k]);
        }
    }
}

TEST(a_ring_starts_in_direction_four_and_walks_round) {
    gcore_hex ring[18], spiral[37], at = {-2 - 3, 9 + 3};
    assert_int_equal(gcore_hex_ring_at(-2, 9, 3, ring, 18), 18);
    for (int32_t i = 0; i < 18; i++) {
        assert_same_cell(ring[i], at);
        at = gcore_hex_neighbor(at, i / 3);
    }
    assert_int_equal(gcore_hex_spiral((gcore_hex){-2, 9}, 3, spiral, 37), 37);
    assert_memory_equal(spiral + 19, ring, sizeof ring);
    assert_int_equal(gcore_hex_ring(at, 0, ring, 18), 1);
    assert_same_cell(ring[0], at);
}

TEST(a_wedge_holds_the_cells_between_its_sides) {
    gcore_hex cells[61];
    for (int32_t direction = -1; direction < 6; direction++) {
        for (uint32_t sixths = 1; sixths <= 6; sixths++) {
            bool expected[61] = {true};
            for (int32_t side = direction; side < direction + (int32_t)sixths; side++)
                for (int32_t i = 0; i < 25; i++) {
                    gcore_hex cell = gcore_hex_add(gcore_hex_scale(gcore_hex_direction(side), i / 5),
                                                   gcore_hex_scale(gcore_hex_direction(side + 1), i % 5));
                    if (i / 5 + i % 5 <= 4) expected[gcore_hex_to_spiral(cell, origin)] = true;
                }
            uint32_t count = gcore_hex_wedge(-7, 3, 4, direction, sixths, cells, 61);
            for (uint32_t i = 0; i < count; i++) expected[gcore_hex_to_spiral(cells[i], places[1])] ^= true;
            for (uint32_t i = 0; i < 61; i++) assert_false(expected[i]);
        }
    }
}

TEST(ranges_intersect_as_a_scan_of_every_cell_says) {
    choices source = choices_from_seed(2, SIZE_MAX);
    for (int trial = 0; trial < 1000; trial++) {
        gcore_hex centers[3], cells[169];
        uint32_t radii[3], range_count = 1 + choose_below(&source, 3), count, expected = 0;
        for (uint32_t i = 0; i < range_count; i++) {
            centers[i].q = choose_between(&source, -5, 5);
            centers[i].r = choose_between(&source, -5, 5);
            radii[i] = choose_below(&source, 8);
        }
        assert_ok(gcore_hex_intersect_ranges(centers, radii, range_count, cells, 169, &count));
        for (int32_t i = 0; i < 25 * 25; i++) {
            gcore_hex cell = {i % 25 - 12, i / 25 - 12};
            bool inside = true;
            for (uint32_t k = 0; k < range_count; k++) inside &= gcore_hex_distance(cell, centers[k]) <= (int)radii[k];
            if (inside) assert_same_cell(cells[expected++], cell);
        }
        assert_int_equal(count, expected);
    }
}

TEST(batches_do_what_the_single_forms_do_in_place) {
    gcore_hex cells[2] = {{4, -9}, {-6, 1}}, expected = cells[1], pivot = {2, 3};
    assert_ok(gcore_hex_add_batch(cells, 2, 2, 3, cells));
    assert_ok(gcore_hex_scale_batch(cells, 2, 3, cells));
    assert_ok(gcore_hex_neighbor_batch(cells, 2, 4, cells));
    assert_ok(gcore_hex_diagonal_batch(cells, 2, 1, cells));
    assert_ok(gcore_hex_rotate_batch(cells, 2, 2, 3, 2, cells));
    assert_ok(gcore_hex_reflect_batch(cells, 2, 2, 3, GCORE_HEX_AXIS_R, cells));
    expected = gcore_hex_diagonal(gcore_hex_neighbor(gcore_hex_scale(gcore_hex_add(expected, pivot), 3), 4), 1);
    assert_same_cell(cells[1], gcore_hex_reflect(gcore_hex_rotate(expected, pivot, 2), pivot, GCORE_HEX_AXIS_R));
    int32_t numbers[2];
    assert_ok(gcore_hex_distance_batch(cells, 2, 2, 3, numbers));
    assert_int_equal(numbers[1], gcore_hex_distance(cells[1], pivot));
    assert_ok(gcore_hex_direction_to_batch(cells, 2, 2, 3, numbers));
    assert_int_equal(numbers[1], gcore_hex_direction_to(cells[1], pivot));
}

TEST(huge_shapes_are_counted_at_once_or_refused) {
    gcore_hex cells[2], low = {-FURTHEST, -FURTHEST}, high = {FURTHEST, FURTHEST};
    assert_int_equal(gcore_hex_line(low, high, cells, 2), 4U * FURTHEST + 1);
    assert_int_equal(gcore_hex_ring(high, 715827882, cells, 2), 4294967292U);
    assert_cell(cells[1], FURTHEST - 715827881, FURTHEST + 715827882);
    assert_int_equal(gcore_hex_spiral(low, 37836, NULL, 0), 1 + 3 * 37836U * 37837U);
    assert_refused(gcore_hex_ring(origin, 715827883, cells, 2), GCORE_ERR_LIMIT, "32 bits");
    assert_refused(gcore_hex_spiral(origin, 37837, cells, 2), GCORE_ERR_LIMIT, "32 bits");
    assert_refused(gcore_hex_wedge(0, 0, UINT32_MAX, 0, 2, cells, 2), GCORE_ERR_LIMIT, "32 bits");
    assert_refused(gcore_hex_line_at(INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX, cells, 2), GCORE_ERR_LIMIT, "32 bits");

    gcore_hex centers[2] = {{-FURTHEST, 0}, {FURTHEST, 0}};
    uint32_t radii[2] = {FURTHEST, FURTHEST}, count;
    assert_ok(gcore_hex_intersect_ranges(centers, radii, 2, cells, 2, &count));
    assert_int_equal(count, 1);
    assert_cell(cells[0], 0, 0);
    assert_fails(gcore_hex_intersect_ranges(centers, radii, 1, cells, 2, &count), GCORE_ERR_LIMIT, "32 bits");
    radii[1]++;
    assert_invalid(gcore_hex_intersect_ranges(centers, radii, 2, cells, 2, &count), "GCORE_HEX_MAX_COORDINATE");
}

TEST(extreme_coordinates_are_exact_in_range_and_defined_beyond_it) {
    gcore_hex low = {-FURTHEST, -FURTHEST}, high = {FURTHEST, FURTHEST};
    assert_int_equal(gcore_hex_distance(low, high), 4 * FURTHEST);
    assert_cell(gcore_hex_rotate(high, low, 1), 3 * FURTHEST, -3 * FURTHEST);
    static const int32_t extremes[] = {INT32_MIN, INT32_MIN + 1, -1, INT32_MAX};
    for (uint32_t i = 0; i < 16; i++) {
        gcore_hex cell = {extremes[i % 4], extremes[i / 4]}, ring[6];
        assert_same_cell(gcore_hex_rotate(gcore_hex_rotate(cell, low, INT32_MIN), low, 2), cell);
        assert_same_cell(gcore_hex_reflect(gcore_hex_reflect(cell, high, i), high, i), cell);
        assert_same_cell(gcore_hex_from_offset(gcore_hex_to_offset(cell, i), i), cell);
        assert_int_equal(gcore_hex_from_doubled(gcore_hex_to_doubled(cell, 0), 0).r, cell.r);
        assert_int_equal(gcore_hex_ring(cell, 1, ring, 6), 6);
        assert_in_range(gcore_hex_direction_to(cell, high), 0, 5);
    }
    assert_int_equal(gcore_hex_distance((gcore_hex){INT32_MIN, 0}, (gcore_hex){INT32_MAX, 0}), INT32_MAX);
}

TEST(bad_arguments_are_named) {
    gcore_hex cells[2] = {{1, 1}, {2, 2}};
    gcore_offset offset = {0, 0};
    uint32_t count = 1;
    assert_leaves_error(gcore_hex_round(NAN, 0), GCORE_ERR_ARGUMENT, "finite");
    assert_leaves_error(gcore_hex_round(0, 1e300), GCORE_ERR_ARGUMENT, "2^30");
    assert_invalid(gcore_hex_round_batch((double[]){0, 0, INFINITY, 0}, 2, cells), "positions");
    assert_cell(cells[0], 1, 1);
    assert_refused(gcore_hex_line(origin, origin, NULL, 1), GCORE_ERR_ARGUMENT, "out is NULL");
    assert_refused(gcore_hex_wedge(0, 0, 1, 0, 7, cells, 2), GCORE_ERR_ARGUMENT, "sixths");
    assert_invalid(gcore_hex_intersect_ranges(cells, &count, 0, NULL, 0, &count), "range_count");
    assert_invalid(gcore_hex_add_batch(NULL, 1, 0, 0, cells), "cells is NULL");
    assert_invalid(gcore_hex_reflect_batch(cells, 2, 0, 0, 3, cells), "axis");
    assert_invalid(gcore_hex_to_offset_batch(cells, 1, 4, &offset), "layout");
    assert_invalid(gcore_hex_from_doubled_batch(&offset, 1, 2, cells), "orientation");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_gives_the_published_values),
        cmocka_unit_test(a_direction_is_any_integer_modulo_six),
        cmocka_unit_test(offset_and_doubled_coordinates_give_the_published_values),
        cmocka_unit_test(offset_doubled_and_spiral_conversions_round_trip),
        cmocka_unit_test(rounding_picks_the_nearest_center),
        cmocka_unit_test(a_point_on_a_border_rounds_the_same_way_everywhere),
        cmocka_unit_test(a_line_is_the_rounded_segment_and_reverses_exactly),
        cmocka_unit_test(a_ring_starts_in_direction_four_and_walks_round),
        cmocka_unit_test(a_wedge_holds_the_cells_between_its_sides),
        cmocka_unit_test(ranges_intersect_as_a_scan_of_every_cell_says),
        cmocka_unit_test(batches_do_what_the_single_forms_do_in_place),
        cmocka_unit_test(huge_shapes_are_counted_at_once_or_refused),
        cmocka_unit_test(extreme_coordinates_are_exact_in_range_and_defined_beyond_it),
        cmocka_unit_test(bad_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
