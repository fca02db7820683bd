// Elementary functions from the four operations alone, for callers already in the default floating-point mode.
#ifndef GCORE_BASE_PORTABLE_MATH_H
#define GCORE_BASE_PORTABLE_MATH_H

#include "bytes.h"

#define PI 0x1.921fb54442d18p+1

// Processors disagree on the sign of a NaN that they make, so results use this one.
#define PORTABLE_NAN double_from_bits(UINT64_C(0x7FF8000000000000))

void gcore_math_sin_cos(double angle, double *sine, double *cosine);
double gcore_math_atan2(double y, double x);
double gcore_math_exp(double x);
double gcore_math_log(double x);
// exp(x) - 1, accurate near 0.
double gcore_math_expm1(double x);

// terms[0] + terms[1] x + terms[2] x^2 + ...
static inline double polynomial(double x, const double *terms, size_t count) {
    double sum = terms[count - 1];
    for (size_t i = count - 1; i-- > 0;) sum = sum * x + terms[i];
    return sum;
}

// Ties go to even; |x| is below 2^51.
static inline double nearest_integer(double x) { return (x + 0x1.8p52) - 0x1.8p52; }

#endif
