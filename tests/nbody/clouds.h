// Clouds of bodies and a plain sum of their gravity, for tests and benchmarks. It compiles as C and as C++.
#ifndef TESTS_NBODY_CLOUDS_H
#define TESTS_NBODY_CLOUDS_H

#include <gamecore/nbody.h>
#include <math.h>

#define TURN 6.283185307179586

static inline void point_on_sphere(gcore_random *random, double radius, double *point) {
    double z = gcore_random_range(random, -1, 1), angle = gcore_random_range(random, 0, TURN);
    point[0] = radius * sqrt(1 - z * z) * cos(angle);
    point[1] = radius * sqrt(1 - z * z) * sin(angle);
    point[2] = radius * z;
}

// Plummer's model with scale length 1, without the outermost thousandth of its mass.
static inline void point_in_plummer_sphere(gcore_random *random, double *point) {
    double mass_within = gcore_random_range(random, 1e-9, 0.999);
    point_on_sphere(random, 1 / sqrt(pow(mass_within, -2.0 / 3) - 1), point);
}

// With g = 1.
static inline void plain_field(const double *positions, const double *masses, size_t count, double softening,
                               const double *at, double *field) {
    field[0] = field[1] = field[2] = 0;
    for (size_t i = 0; i < count; i++) {
        double d[3] = {positions[3 * i] - at[0], positions[3 * i + 1] - at[1], positions[3 * i + 2] - at[2]};
        double r2 = d[0] * d[0] + d[1] * d[1] + d[2] * d[2] + softening * softening;
        if (r2 == 0) continue;
        double weight = masses[i] / (r2 * sqrt(r2));
        for (int axis = 0; axis < 3; axis++) field[axis] += weight * d[axis];
    }
}

static inline double norm(const double *a) { return sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2]); }

static inline double distance(const double *a, const double *b) {
    double d[3] = {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
    return norm(d);
}

// The root mean square of each body's relative error, over `samples` bodies taken evenly.
static inline double rms_force_error(const double *positions, const double *masses, size_t count, double softening,
                                     const double *accelerations, size_t samples) {
    double sum = 0;
    for (size_t sample = 0; sample < samples; sample++) {
        size_t i = sample * count / samples;
        double exact[3];
        plain_field(positions, masses, count, softening, positions + 3 * i, exact);
        double error = distance(accelerations + 3 * i, exact) / norm(exact);
        sum += error * error;
    }
    return sqrt(sum / (double)samples);
}

#endif
