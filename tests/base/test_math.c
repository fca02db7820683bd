// The portable math functions against the C library's long double ones.
#include "../../src/base/portable_math.h"
#include "check.h"
#include "host_mode.h"

#include <fenv.h>
#include <math.h>

enum { SAMPLES = 20000 };

static void assert_ulps(double actual, long double exact, double allowed, double argument) {
    double rounded = fabs((double)exact);
    if (isinf(rounded) && actual == (double)exact) return;
    long double error = fabsl(actual - exact) / (nextafter(rounded, INFINITY) - rounded);
    if (!(error <= allowed)) fail_msg("%Lg ulp at %a", error, argument);
}

// Evenly spread over the exponents from `lowest` to `highest`, with either sign.
static double any_number(gcore_random *random, int lowest, int highest) {
    double significand = gcore_random_range(random, 1, 2);
    double size = ldexp(significand, lowest + (int)gcore_random_below(random, (uint32_t)(highest - lowest + 1)));
    return gcore_random_below(random, 2) ? size : -size;
}

static void assert_sine_and_cosine(double angle) {
    assert_ulps(gcore_sin(angle), sinl(angle), 1, angle);
    assert_ulps(gcore_cos(angle), cosl(angle), 1, angle);
}

TEST(sine_and_cosine_are_within_an_ulp_at_every_size) {
    gcore_random random = {0};
    for (int i = 0; i < SAMPLES; i++) {
        assert_sine_and_cosine(any_number(&random, -3, 22));
        assert_sine_and_cosine(any_number(&random, -1074, 1023));
    }
}

TEST(sine_and_cosine_are_within_an_ulp_beside_multiples_of_a_right_angle) {
    for (int i = 1; i < SAMPLES; i++) assert_sine_and_cosine((double)(i * 29 * acosl(0)));
    // Of all doubles, the closest to a multiple of pi / 2 (Muller, "Elementary Functions").
    assert_sine_and_cosine(ldexp(6381956970095103.0, 797));
}

TEST(atan2_is_within_two_ulp) {
    gcore_random random = {0};
    for (int i = 0; i < 4 * SAMPLES; i++) {
        int spread = i % 4 == 0 ? 1000 : 3;
        double y = any_number(&random, -spread, spread), x = any_number(&random, -spread, spread);
        assert_ulps(gcore_atan2(y, x), atan2l(y, x), 2, y / x);
    }
}

TEST(exp_and_log_are_within_an_ulp) {
    gcore_random random = {0};
    for (int i = 0; i < SAMPLES; i++) {
        const double powers[] = {any_number(&random, -60, 10), gcore_random_range(&random, -746, 710)};
        for (size_t k = 0; k < COUNT_OF(powers); k++) assert_ulps(gcore_exp(powers[k]), expl(powers[k]), 1, powers[k]);
        double wide = fabs(any_number(&random, -1074, 1023)), near_one = gcore_random_range(&random, 0.4, 3);
        assert_ulps(gcore_log(wide), logl(wide), 1, wide);
        assert_ulps(gcore_log(near_one), logl(near_one), 1, near_one);
    }
}

TEST(expm1_keeps_its_digits_near_zero) {
    gcore_random random = {0};
    for (int i = 0; i < SAMPLES; i++) {
        double x = any_number(&random, -40, -1);
        assert_ulps(gcore_math_expm1(x), expm1l(x), 4, x);
    }
}

static void assert_same_value(double actual, double expected) {
    assert_int_equal(bits_of_double(actual), isnan(expected) ? UINT64_C(0x7FF8000000000000) : bits_of_double(expected));
}

TEST(zeros_infinities_and_nan_behave_as_in_c) {
    const double special[] = {0.0, -0.0, INFINITY, -INFINITY, NAN, -NAN};
    for (size_t i = 0; i < COUNT_OF(special); i++) {
        double x = special[i];
        assert_same_value(gcore_sin(x), sin(x));
        assert_same_value(gcore_cos(x), cos(x));
        assert_same_value(gcore_exp(x), exp(x));
        assert_same_value(gcore_log(x), log(x));
        assert_same_value(gcore_atan2(x, -1), atan2(x, -1));
        assert_same_value(gcore_atan2(1, x), atan2(1, x));
        for (size_t k = 0; k < COUNT_OF(special); k++)
            assert_same_value(gcore_atan2(special[k], x), atan2(special[k], x));
    }
    assert_same_value(gcore_log(1), 0);
    assert_same_value(gcore_log(-1), NAN);
}

static void evaluate_all(double results[6]) {
    gcore_random random = {.state = UINT64_C(0x0123456789ABCDEF)};
    results[0] = gcore_sin(1e9);
    results[1] = gcore_cos(0.7);
    results[2] = gcore_exp(-740);
    results[3] = gcore_log(1e-320);
    results[4] = gcore_atan2(1e-320, 3e-320);
    results[5] = gcore_random_range(&random, 1e-320, 1e-310);
}

TEST(the_hosts_floating_point_mode_changes_no_result_and_is_kept) {
    double plain[6], hosted[6];
    evaluate_all(plain);
    set_flush_to_zero(true);
    fesetround(FE_UPWARD);
    evaluate_all(hosted);
    bool kept = flushes_to_zero();
    fesetround(FE_TONEAREST);
    set_flush_to_zero(false);
    assert_true(kept);
    assert_memory_equal(plain, hosted, sizeof plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_are_within_an_ulp_at_every_size),
        cmocka_unit_test(sine_and_cosine_are_within_an_ulp_beside_multiples_of_a_right_angle),
        cmocka_unit_test(atan2_is_within_two_ulp),
        cmocka_unit_test(exp_and_log_are_within_an_ulp),
        cmocka_unit_test(expm1_keeps_its_digits_near_zero),
        cmocka_unit_test(zeros_infinities_and_nan_behave_as_in_c),
        cmocka_unit_test(the_hosts_floating_point_mode_changes_no_result_and_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
