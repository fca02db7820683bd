// Exponentials and logarithms: split off a power of two, then sum a series for the rest.
#include "portable_math.h"

#include <math.h>

// ln 2 in two parts, of which the first has 32 bits and so multiplies an exponent exactly.
#define LN2_HIGH 0x1.62e42feep-1
#define LN2_LOW 0x1.a39ef35793c76p-33
#define SQRT2 0x1.6a09e667f3bcdp+0

static double power_of_two(int exponent) { return double_from_bits((uint64_t)(exponent + 1023) << 52); }

// exp(x) - 1 - x, for |x| up to ln 2 / 2.
static double exp_beyond_linear(double x) {
    static const double TERMS[] = {1.0 / 2,         1.0 / 6,          1.0 / 24,         1.0 / 120,     1.0 / 720,
                                   1.0 / 5040,      1.0 / 40320,      1.0 / 362880,     1.0 / 3628800, 1.0 / 39916800,
                                   1.0 / 479001600, 1.0 / 6227020800, 1.0 / 87178291200};
    return x * x * polynomial(x, TERMS, COUNT_OF(TERMS));
}

double gcore_math_exp(double x) {
    if (isnan(x)) return PORTABLE_NAN;
    if (x > 710) return INFINITY;
    if (x < -746) return 0;
    double doublings = nearest_integer(x * (1 / (LN2_HIGH + LN2_LOW)));
    double high = x - doublings * LN2_HIGH, low = doublings * -LN2_LOW;
    double start = 1 + high;
    double rest = start + ((1 - start + high) + (low + exp_beyond_linear(high + low)));
    // In two halves, because the whole power of two may be outside the range of a double.
    int half = (int)doublings / 2;
    return rest * power_of_two(half) * power_of_two((int)doublings - half);
}

double gcore_math_expm1(double x) { return fabs(x) <= LN2_HIGH / 2 ? x + exp_beyond_linear(x) : gcore_math_exp(x) - 1; }

// ln(2^exponent (1 + x)), for 1 + x within a factor of sqrt 2 of 1. With s = x / (2 + x), ln(1 + x) is 2 artanh s,
// rearranged to start from the exact x.
static double log_of_parts(int exponent, double x) {
    static const double TERMS[] = {2.0 / 3,  2.0 / 5,  2.0 / 7,  2.0 / 9,  2.0 / 11, 2.0 / 13,
                                   2.0 / 15, 2.0 / 17, 2.0 / 19, 2.0 / 21, 2.0 / 23};
    double s = x / (2 + x), square = s * s, half_x_squared = x * x / 2;
    double small = s * (half_x_squared + square * polynomial(square, TERMS, COUNT_OF(TERMS))) + exponent * LN2_LOW;
    double whole = exponent * LN2_HIGH, start = whole + x;
    return start + (((whole - start + x) + small) - half_x_squared);
}

double gcore_math_log(double x) {
    if (x == 0) return -INFINITY;
    if (!(x > 0)) return PORTABLE_NAN;
    if (isinf(x)) return x;
    int lifted = x < DBL_MIN ? 54 : 0;
    uint64_t bits = bits_of_double(x * power_of_two(lifted));
    int exponent = (int)(bits >> 52) - 1023 - lifted;
    double significand = double_from_bits((bits & ((UINT64_C(1) << 52) - 1)) | bits_of_double(1));
    return significand > SQRT2 ? log_of_parts(exponent + 1, significand / 2 - 1)
                               : log_of_parts(exponent, significand - 1);
}
