// The random generator against PCG32's published output, and the evenness of what is built on it.
#include "check.h"

#include <float.h>
#include <math.h>

enum { DRAWS = 60000 };

TEST(the_sequence_is_pcg32s) {
    // The first outputs of the reference implementation's demo, for seed 42 and stream 54.
    const uint32_t published[] = {0xA15C02B7, 0x7B47F409, 0xBA1D3330, 0x83D2F293, 0xBFA4784B, 0xCBED606E};
    gcore_random random;
    assert_ok(gcore_random_seed(&random, 42, 54));
    for (size_t i = 0; i < COUNT_OF(published); i++) assert_int_equal(gcore_random_next(&random), published[i]);
}

// With a bound of 3 * 2^30, a plain remainder would favour the lowest third, and a plain product the multiples of 3.
TEST(a_bounded_draw_has_no_bias) {
    gcore_random random = {0};
    int lowest_third = 0, multiples_of_three = 0;
    for (int i = 0; i < DRAWS; i++) {
        uint32_t value = gcore_random_below(&random, 3U << 30);
        assert_true(value < 3U << 30);
        lowest_third += value < 1U << 30;
        multiples_of_three += value % 3 == 0;
    }
    double four_sigma = 4 * sqrt(DRAWS * 2.0 / 9);
    assert_near(lowest_third, DRAWS / 3.0, four_sigma);
    assert_near(multiples_of_three, DRAWS / 3.0, four_sigma);
}

TEST(real_draws_are_even_and_stay_in_range) {
    gcore_random random = {0};
    int unit_tenths[10] = {0}, range_tenths[10] = {0};
    for (int i = 0; i < DRAWS; i++) {
        double unit = gcore_random_unit(&random), ranged = gcore_random_range(&random, -3, 7);
        assert_true(unit >= 0 && unit < 1 && ranged >= -3 && ranged <= 7);
        unit_tenths[(int)(unit * 10)]++;
        range_tenths[(int)(ranged + 3) % 10]++;
        assert_true(gcore_random_range(&random, 0.1, 0.1) == 0.1);
        assert_true(fabs(gcore_random_range(&random, -DBL_MAX, DBL_MAX)) < DBL_MAX);
    }
    for (int i = 0; i < 10; i++) {
        assert_near(unit_tenths[i], DRAWS / 10.0, 4 * sqrt(DRAWS * 0.09));
        assert_near(range_tenths[i], DRAWS / 10.0, 4 * sqrt(DRAWS * 0.09));
    }
}

TEST(bad_arguments_are_named_and_draw_nothing) {
    gcore_random random = {.state = 5};
    assert_fails(gcore_random_seed(NULL, 1, 1), GCORE_ERR_ARGUMENT, "random");
    assert_refused(gcore_random_next(NULL), GCORE_ERR_ARGUMENT, "random");
    assert_refused(gcore_random_below(NULL, 2), GCORE_ERR_ARGUMENT, "random");
    assert_refused(gcore_random_unit(NULL), GCORE_ERR_ARGUMENT, "random");
    assert_refused(gcore_random_range(NULL, 1, 2), GCORE_ERR_ARGUMENT, "random");
    assert_refused(gcore_random_below(&random, 0), GCORE_ERR_ARGUMENT, "bound");
    assert_refused(gcore_random_range(&random, 2, 1), GCORE_ERR_ARGUMENT, "low");
    assert_refused(gcore_random_range(&random, 1, INFINITY), GCORE_ERR_ARGUMENT, "finite");
    assert_int_equal(random.state, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sequence_is_pcg32s),
        cmocka_unit_test(a_bounded_draw_has_no_bias),
        cmocka_unit_test(real_draws_are_even_and_stay_in_range),
        cmocka_unit_test(bad_arguments_are_named_and_draw_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
