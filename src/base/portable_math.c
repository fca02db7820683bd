// The public math functions, which work in whatever floating-point mode the host has set.
#include "portable_math.h"

#include "fp_mode.h"
#include <gamecore/base.h>

static ALWAYS_INLINE double in_default_mode(double (*function)(double), double x) {
    fp_mode host = fp_mode_enter();
    double result = fp_pin(function(fp_pin(x)));
    fp_mode_leave(host);
    return result;
}

static double sine_of(double angle) {
    double sine, cosine;
    gcore_math_sin_cos(angle, &sine, &cosine);
    return sine;
}

static double cosine_of(double angle) {
    double sine, cosine;
    gcore_math_sin_cos(angle, &sine, &cosine);
    return cosine;
}

double gcore_sin(double angle) { return in_default_mode(sine_of, angle); }
double gcore_cos(double angle) { return in_default_mode(cosine_of, angle); }
double gcore_exp(double x) { return in_default_mode(gcore_math_exp, x); }
double gcore_log(double x) { return in_default_mode(gcore_math_log, x); }

double gcore_atan2(double y, double x) {
    fp_mode host = fp_mode_enter();
    double angle = fp_pin(gcore_math_atan2(fp_pin(y), fp_pin(x)));
    fp_mode_leave(host);
    return angle;
}
