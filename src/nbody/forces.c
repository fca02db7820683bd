// Gravity without motion: forces on one body, the field at the caller's points, and the totals.
#include "world.h"

// Positions, results and masses.
enum { PROBE_COLUMNS = 7 };

static source_set sources_in(const gcore_nbody *world, uint32_t first, uint32_t end) {
    const state *bodies = &world->bodies;
    return (source_set){vectors_from(bodies->position, first), bodies->mass + first, end - first,
                        world->solver.softening_squared};
}

static vec3 pull_between(const gcore_nbody *world, uint32_t source, uint32_t row) {
    const state *bodies = &world->bodies;
    vec3 offset = sub(vector_at(bodies->position, source), vector_at(bodies->position, row));
    return pull_of(bodies->mass[source], offset, world->solver.softening_squared);
}

static vec3 gravity_at(const gcore_nbody *world, uint32_t row) {
    vec3 sum = {0, 0, 0};
    for (uint32_t source = 0; source < source_count(&world->bodies); source++)
        sum = add(sum, pull_between(world, source, row));
    return scale(sum, world->desc.g);
}

gcore_status gcore_nbody_net_force(gcore_nbody *world, gcore_handle body, double *force3) {
    uint32_t row;
    TRY(require_idle(world));
    TRY(find_body(world, body, &row));
    REQUIRE(force3 != NULL, "force3 is NULL");
    fp_mode host = fp_mode_enter();
    return leave_reading(host, give_vector(force3, scale(gravity_at(world, row), world->bodies.mass[row])));
}

gcore_status gcore_nbody_acceleration(const gcore_nbody *world, gcore_handle body, double *acceleration3) {
    uint32_t row;
    TRY(find_body(world, body, &row));
    REQUIRE(acceleration3 != NULL, "acceleration3 is NULL");
    fp_mode host = fp_mode_enter();
    vec3 acceleration = {0, 0, 0};
    if (row >= fixed_count(&world->bodies)) acceleration = add(gravity_at(world, row), push_at(&world->bodies, row));
    return leave_reading(host, give_vector(acceleration3, acceleration));
}

gcore_status gcore_nbody_attractor(const gcore_nbody *world, gcore_handle body, gcore_handle *attractor) {
    uint32_t row;
    TRY(find_body(world, body, &row));
    REQUIRE(attractor != NULL, "attractor is NULL");
    fp_mode host = fp_mode_enter();
    double strongest = 0;
    *attractor = 0;
    for (uint32_t source = 0; source < source_count(&world->bodies); source++) {
        double strength = length(pull_between(world, source, row));
        if (strength > strongest) strongest = strength, *attractor = handle_at(&world->bodies, source);
    }
    return leave_reading(host, GCORE_OK);
}

static gcore_status check_count(uint32_t count) {
    ENSURE(count <= GCORE_NBODY_MAX_BODIES, GCORE_ERR_LIMIT, "count is above GCORE_NBODY_MAX_BODIES");
    return GCORE_OK;
}

static bool all_finite(const gcore_nbody *world, const double *values, size_t count) {
    return world->solver.kernels->all_finite(values, count);
}

// Copies the caller's points into the probes, from row `first` on.
static gcore_status take_points(gcore_nbody *world, const double *points, uint32_t count, uint32_t first) {
    TRY(check_count(count));
    REQUIRE(points != NULL || count == 0, "points is NULL, but count is not 0");
    REQUIRE(all_finite(world, points, (size_t)count * 3), "points must be finite");
    TRY(gcore_nbody_reserve_columns(&world->probes, &world->desc.allocator, PROBE_COLUMNS, first + count));
    vectors position = vectors_of(&world->probes, 0);
    for (uint32_t i = 0; i < count; i++) set_vector(position, first + i, vec3_load(points + (size_t)i * 3));
    return GCORE_OK;
}

// Runs a pass over the probes, whose positions are in place.
static gcore_status solve_probes(gcore_nbody *world, force_pass *pass) {
    pass->position = vectors_of(&world->probes, 0);
    pass->out = vectors_of(&world->probes, 3);
    pass->factor = world->desc.g;
    clear_vectors(pass->out, pass->count);
    TRY(gcore_nbody_apply_gravity(&world->solver, pass));
    for (int axis = 0; axis < 3; axis++)
        ENSURE(all_finite(world, pass->out.axis[axis], pass->count), GCORE_ERR_LIMIT,
               "an acceleration is too large for a double");
    return GCORE_OK;
}

static gcore_status field(gcore_nbody *world, const double *points, uint32_t count, double *accelerations) {
    REQUIRE(accelerations != NULL || count == 0, "accelerations is NULL, but count is not 0");
    const uint32_t first = source_count(&world->bodies);
    TRY(take_points(world, points, count, first));
    copy_vectors(vectors_of(&world->probes, 0), world->bodies.position, first);
    force_pass pass = {.mass = world->bodies.mass, .first_target = first, .source_end = first, .count = first + count};
    TRY(solve_probes(world, &pass));
    for (uint32_t i = 0; i < count; i++) vec3_store(accelerations + (size_t)i * 3, vector_at(pass.out, first + i));
    return GCORE_OK;
}

gcore_status gcore_nbody_field(gcore_nbody *world, const double *points, uint32_t count, double *accelerations) {
    TRY(enter(world));
    return leave(world, field(world, points, count, accelerations));
}

static gcore_status potential(gcore_nbody *world, const double *points, uint32_t count, double *potentials) {
    REQUIRE(potentials != NULL || count == 0, "potentials is NULL, but count is not 0");
    TRY(take_points(world, points, count, 0));
    const source_set all = sources_in(world, 0, source_count(&world->bodies));
    double *depths = column_of(&world->probes, 3);
    world->solver.kernels->potential(&all, vectors_of(&world->probes, 0), count, depths);
    for (uint32_t i = 0; i < count; i++) depths[i] *= -world->desc.g;
    ENSURE(all_finite(world, depths, count), GCORE_ERR_LIMIT, "a potential is too large for a double");
    copy_bytes(potentials, depths, count * sizeof(double));
    return GCORE_OK;
}

gcore_status gcore_nbody_potential(gcore_nbody *world, const double *points, uint32_t count, double *potentials) {
    TRY(enter(world));
    return leave(world, potential(world, points, count, potentials));
}

// Bodies with mass take the first rows and those without take the rest, each in the caller's order.
static gcore_status solve(gcore_nbody *world, const double *positions, const double *masses, uint32_t count,
                          double *accelerations) {
    TRY(check_count(count));
    if (count == 0) return GCORE_OK;
    REQUIRE(positions != NULL && masses != NULL && accelerations != NULL,
            "positions, masses or accelerations is NULL, but count is not 0");
    REQUIRE(all_finite(world, positions, (size_t)count * 3), "positions must be finite");
    uint32_t massive = 0;
    for (uint32_t i = 0; i < count; i++) {
        REQUIRE(masses[i] >= 0 && masses[i] <= DBL_MAX, "masses must be finite and not negative");
        massive += masses[i] > 0;
    }
    TRY(gcore_nbody_reserve_columns(&world->probes, &world->desc.allocator, PROBE_COLUMNS, count));

    double *mass = column_of(&world->probes, 6);
    const vectors position = vectors_of(&world->probes, 0);
    for (uint32_t i = 0, next_source = 0, next_tracer = massive; i < count; i++) {
        uint32_t row = masses[i] > 0 ? next_source++ : next_tracer++;
        set_vector(position, row, vec3_load(positions + (size_t)i * 3));
        mass[row] = masses[i];
    }
    force_pass pass = {.mass = mass, .source_end = massive, .count = count};
    TRY(solve_probes(world, &pass));
    for (uint32_t i = 0, next_source = 0, next_tracer = massive; i < count; i++)
        vec3_store(accelerations + (size_t)i * 3, vector_at(pass.out, masses[i] > 0 ? next_source++ : next_tracer++));
    return GCORE_OK;
}

gcore_status gcore_nbody_solve(gcore_nbody *world, const double *positions, const double *masses, uint32_t count,
                               double *accelerations) {
    TRY(enter(world));
    return leave(world, solve(world, positions, masses, count, accelerations));
}

// The sum of m m' / r over the pairs whose later body is in one row group.
static double binding_of_group(const gcore_nbody *world, uint32_t first, uint32_t count) {
    const state *bodies = &world->bodies;
    const source_set earlier = sources_in(world, 0, first);
    double depths[ROW_GROUP], binding = 0;
    world->solver.kernels->potential(&earlier, vectors_from(bodies->position, first), count, depths);
    for (uint32_t i = 0; i < count; i++) {
        const source_set within = sources_in(world, first, first + i);
        double depth;
        world->solver.kernels->potential(&within, vectors_from(bodies->position, first + i), 1, &depth);
        binding += bodies->mass[first + i] * (world->desc.g * (depths[i] + depth));
    }
    return binding;
}

double gcore_nbody_energy(const gcore_nbody *world) {
    REQUIRE_OR(0, world != NULL, "world is NULL");
    fp_mode host = fp_mode_enter();
    const state *bodies = &world->bodies;
    const uint32_t count = source_count(bodies);
    double kinetic = 0, binding = 0;
    for (uint32_t row = 0; row < count; row++) {
        vec3 velocity = vector_at(bodies->velocity, row);
        kinetic += bodies->mass[row] * dot(velocity, velocity) / 2;
    }
    for (uint32_t first = 0; first < count; first += ROW_GROUP)
        binding += binding_of_group(world, first, min_u32(ROW_GROUP, count - first));
    double energy = fp_pin(kinetic - binding);
    fp_mode_leave(host);
    ENSURE_OR(0, isfinite(energy), GCORE_ERR_LIMIT, "the energy is too large for a double");
    return energy;
}

typedef enum total { MOMENTUM, ANGULAR_MOMENTUM, CENTER_OF_MASS } total;

static gcore_status give_total(const gcore_nbody *world, total wanted, double *out) {
    REQUIRE(world != NULL, "world is NULL");
    REQUIRE(out != NULL, "the array for the result is NULL");
    fp_mode host = fp_mode_enter();
    const state *bodies = &world->bodies;
    vec3 sum = {0, 0, 0};
    double mass = 0;
    for (uint32_t row = 0; row < source_count(bodies); row++) {
        vec3 at = vector_at(bodies->position, row), velocity = vector_at(bodies->velocity, row);
        vec3 per_mass = wanted == MOMENTUM ? velocity : wanted == CENTER_OF_MASS ? at : cross(at, velocity);
        sum = add_scaled(sum, per_mass, bodies->mass[row]);
        mass += bodies->mass[row];
    }
    return leave_reading(host, give_vector(out, wanted == CENTER_OF_MASS && mass > 0 ? divide(sum, mass) : sum));
}

gcore_status gcore_nbody_momentum(const gcore_nbody *world, double *momentum3) {
    return give_total(world, MOMENTUM, momentum3);
}

gcore_status gcore_nbody_angular_momentum(const gcore_nbody *world, double *momentum3) {
    return give_total(world, ANGULAR_MOMENTUM, momentum3);
}

gcore_status gcore_nbody_center_of_mass(const gcore_nbody *world, double *position3) {
    return give_total(world, CENTER_OF_MASS, position3);
}
