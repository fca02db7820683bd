// Orbital elements from a body's motion and back, by the two-body relations of Murray and Dermott, "Solar System
// Dynamics" (1999), chapter 2.
#include "../base/portable_math.h"
#include "world.h"

// An eccentricity, or the sine of an inclination, below this is rounding error, and has no direction.
#define NEGLIGIBLE 1e-12

// G times the masses that bend the path of `body` relative to the primary.
static gcore_status find_strength(const gcore_nbody *world, const gcore_body *body, const gcore_body *primary,
                                  double *strength) {
    bool is_pulled = body->kind != GCORE_BODY_FIXED && primary->kind != GCORE_BODY_TRACER;
    bool pulls = primary->kind != GCORE_BODY_FIXED && body->kind != GCORE_BODY_TRACER;
    *strength = world->desc.g * ((is_pulled ? primary->mass : 0) + (pulls ? body->mass : 0));
    REQUIRE(*strength > 0, "neither the body nor the primary moves the other, so there is no orbit");
    return GCORE_OK;
}

static gcore_status find_offset(const gcore_body *body, const gcore_body *primary, vec3 *offset) {
    *offset = sub(vec3_load(body->position), vec3_load(primary->position));
    REQUIRE(dot(*offset, *offset) > SAME_POINT_SQUARED, "the body and the primary are at one point");
    return GCORE_OK;
}

static double within_one_turn(double angle) {
    if (angle >= 0) return angle + 0.0;
    return angle < -NEGLIGIBLE ? angle + 2 * PI : 0;
}

// The angle from `from` to `to`, anticlockwise about the unit vector `axis`.
static double angle_about(vec3 axis, vec3 from, vec3 to) {
    return within_one_turn(gcore_math_atan2(dot(axis, cross(from, to)), dot(from, to)));
}

// A body that moves straight towards or away from its primary is given the flattest plane through its line.
static vec3 pole_of(vec3 offset, vec3 spin) {
    if (length(spin) == 0) spin = cross(offset, cross((vec3){0, 0, 1}, offset));
    if (length(spin) == 0) spin = (vec3){0, -1, 0};
    return divide(spin, length(spin));
}

static gcore_status describe_orbit(const gcore_nbody *world, uint32_t row, uint32_t primary_row, gcore_orbit *out) {
    const gcore_body body = gcore_nbody_body_at(&world->bodies, row);
    const gcore_body primary = gcore_nbody_body_at(&world->bodies, primary_row);
    vec3 offset;
    double strength;
    TRY(find_offset(&body, &primary, &offset));
    TRY(find_strength(world, &body, &primary, &strength));
    const vec3 velocity = sub(vec3_load(body.velocity), vec3_load(primary.velocity)), spin = cross(offset, velocity);
    const vec3 to_periapsis = sub(divide(cross(velocity, spin), strength), divide(offset, length(offset)));
    const vec3 pole = pole_of(offset, spin);
    const double tilt = sqrt(pole.x * pole.x + pole.y * pole.y), eccentricity = length(to_periapsis);
    const vec3 node = tilt > NEGLIGIBLE ? (vec3){-pole.y, pole.x, 0} : (vec3){1, 0, 0};
    const vec3 apse = eccentricity > NEGLIGIBLE ? to_periapsis : node;
    const double per_axis = 2 / length(offset) - dot(velocity, velocity) / strength;

    gcore_orbit orbit = {.periapsis = dot(spin, spin) / strength / (1 + eccentricity),
                         .eccentricity = eccentricity,
                         .inclination = gcore_math_atan2(tilt, pole.z),
                         .ascending_node = within_one_turn(gcore_math_atan2(node.y, node.x)),
                         .periapsis_argument = angle_about(pole, node, apse),
                         .true_anomaly = angle_about(pole, apse, offset),
                         .semi_major_axis = per_axis != 0 ? 1 / per_axis : 0};
    if (per_axis > 0) {
        orbit.apoapsis = orbit.semi_major_axis * (1 + eccentricity);
        orbit.period = 2 * PI * orbit.semi_major_axis * sqrt(orbit.semi_major_axis / strength);
    }
    ENSURE(world->solver.kernels->all_finite(&orbit, offsetof(gcore_orbit, reserved) / sizeof(double)), GCORE_ERR_LIMIT,
           "an orbital element is too large for a double");
    *out = orbit;
    return GCORE_OK;
}

gcore_status gcore_nbody_orbit(const gcore_nbody *world, gcore_handle body, gcore_handle primary, gcore_orbit *out) {
    uint32_t row, primary_row;
    TRY(find_body(world, body, &row));
    TRY(find_body(world, primary, &primary_row));
    REQUIRE(out != NULL, "out is NULL");
    fp_mode host = fp_mode_enter();
    return leave_reading(host, describe_orbit(world, row, primary_row, out));
}

typedef struct turn {
    double sine, cosine;
} turn;

// The double nearest to pi stands for pi itself, so that a clockwise orbit in a 2D game keeps z at 0.
static turn turn_of(double angle) {
    turn result = {0, -1};
    if (fabs(angle) != PI) gcore_math_sin_cos(angle, &result.sine, &result.cosine);
    return result;
}

static vec3 about_z(vec3 a, turn by) {
    return (vec3){a.x * by.cosine - a.y * by.sine, a.x * by.sine + a.y * by.cosine, a.z};
}

// From the orbit's own plane, where the periapsis is along x.
static vec3 into_space(const gcore_orbit *orbit, vec3 in_plane) {
    const vec3 from_node = about_z(in_plane, turn_of(orbit->periapsis_argument));
    const turn tilt = turn_of(orbit->inclination);
    const vec3 tilted = {from_node.x, from_node.y * tilt.cosine, from_node.y * tilt.sine};
    return about_z(tilted, turn_of(orbit->ascending_node));
}

static gcore_status place(const gcore_nbody *world, uint32_t primary_row, const gcore_orbit *orbit, gcore_body *body) {
    const gcore_body primary = gcore_nbody_body_at(&world->bodies, primary_row);
    TRY(gcore_nbody_check_body(body));
    REQUIRE(orbit != NULL, "orbit is NULL");
    REQUIRE(world->solver.kernels->all_finite(orbit, offsetof(gcore_orbit, apoapsis) / sizeof(double)),
            "the elements of orbit must be finite");
    REQUIRE(IS_ZEROED(orbit->reserved), "orbit.reserved must be zero");
    const double e = orbit->eccentricity;
    REQUIRE(e >= 0, "orbit.eccentricity must not be negative");
    const double periapsis = orbit->periapsis != 0 ? orbit->periapsis : orbit->semi_major_axis * (1 - e);
    REQUIRE(periapsis > 0, "orbit.periapsis, or else semi_major_axis * (1 - eccentricity), must be above 0");
    const turn anomaly = turn_of(orbit->true_anomaly);
    REQUIRE(1 + e * anomaly.cosine > 0, "orbit.true_anomaly is an angle that this open orbit never reaches");
    double strength;
    TRY(find_strength(world, body, &primary, &strength));

    const double semi_latus = periapsis * (1 + e), distance = semi_latus / (1 + e * anomaly.cosine);
    const vec3 offset = into_space(orbit, scale((vec3){anomaly.cosine, anomaly.sine, 0}, distance));
    const vec3 motion =
        into_space(orbit, scale((vec3){-anomaly.sine, e + anomaly.cosine, 0}, sqrt(strength / semi_latus)));
    const vec3 position = add(vec3_load(primary.position), offset);
    ENSURE(is_finite(position), GCORE_ERR_LIMIT, "the position on this orbit is too large for a double");
    TRY(give_vector(body->velocity, add(vec3_load(primary.velocity), motion)));
    vec3_store(body->position, position);
    return GCORE_OK;
}

gcore_status gcore_nbody_place_in_orbit(const gcore_nbody *world, gcore_handle primary, const gcore_orbit *orbit,
                                        gcore_body *body) {
    uint32_t row;
    TRY(find_body(world, primary, &row));
    fp_mode host = fp_mode_enter();
    return leave_reading(host, place(world, row, orbit, body));
}

static gcore_status circle(const gcore_nbody *world, uint32_t primary_row, const double *axis, gcore_body *body) {
    const gcore_body primary = gcore_nbody_body_at(&world->bodies, primary_row);
    const vec3 pole = axis != NULL ? vec3_load(axis) : (vec3){0, 0, 1};
    REQUIRE(is_finite(pole), "axis must be finite");
    vec3 offset;
    double strength;
    TRY(gcore_nbody_check_body(body));
    TRY(find_offset(body, &primary, &offset));
    TRY(find_strength(world, body, &primary, &strength));
    const vec3 along = cross(pole, offset);
    REQUIRE(length(along) > 0, "axis must not be zero, nor point along the line from the primary to the body");
    const double speed = sqrt(dot(pull_of(strength, offset, world->solver.softening_squared), offset));
    return give_vector(body->velocity, add_scaled(vec3_load(primary.velocity), divide(along, length(along)), speed));
}

gcore_status gcore_nbody_circular_velocity(const gcore_nbody *world, gcore_handle primary, const double *axis,
                                           gcore_body *body) {
    uint32_t row;
    TRY(find_body(world, primary, &row));
    fp_mode host = fp_mode_enter();
    return leave_reading(host, circle(world, row, axis, body));
}
