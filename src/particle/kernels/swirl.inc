// The closed form of a particle's way round its center. With side speed s and circle speed c, the angle grows by
// (c / s) ln(r1 / r0) outside min_radius, and by c t / min_radius inside it. Nothing is summed, so nothing drifts.

// A smaller side speed turns as this one does, which spares the formula a case for 0.
#define LEAST_SIDE_SPEED 1e-14F

// A swirl on its way to an angle. It is worked out in two halves so that a loop can hold either one.
typedef struct winding {
    vf radius;
    logarithm log;
    vf per_log, inside; // in half turns: for each unit of the logarithm, and made within min_radius
} winding;

SIMD_INLINE vf swirl_time(vf age, const moment *time) { return vf_min(age, vf_set(time->since_rebase)); }

SIMD_INLINE winding wind(const swirl_rows *rows, size_t lane, vf time, float min_radius) {
    vf start = vf_load(rows->radius + lane), side_speed = vf_load(rows->side_speed + lane), least = vf_set(min_radius);
    vf radius = not_negative(multiply_add(side_speed, time, start));
    mf shrinks = vf_less(side_speed, vf_set(-LEAST_SIDE_SPEED));
    vf slope = vf_select(shrinks, side_speed, vf_max(side_speed, vf_set(LEAST_SIDE_SPEED)));
    vf per_slope = vf_div(vf_set(1), slope);
    vf before_crossing = vf_min(not_negative(vf_mul(vf_sub(least, start), per_slope)), time);
    vf after_crossing = vf_sub(time, before_crossing);
    vf outside = vf_select(shrinks, before_crossing, after_crossing);
    vf inside = vf_select(shrinks, after_crossing, before_crossing);
    vf speed = scaled(vf_load(rows->circle_speed + lane), (float)(1 / PI));
    return (winding){.radius = radius,
                     .log = reduce_logarithm(vf_max(start, least), vf_max(radius, least), vf_mul(slope, outside)),
                     .per_log = vf_mul(speed, per_slope),
                     .inside = vf_mul(speed, scaled(inside, 1 / min_radius))};
}

SIMD_INLINE vf half_turns_of(winding swirl) {
    return multiply_add(finish_logarithm(swirl.log), swirl.per_log, swirl.inside);
}

SIMD_INLINE triple radial_after(const swirl_rows *rows, size_t lane, turn angle) {
    return blend3(LOAD3(rows->radial, lane), angle.cosine, LOAD3(rows->tangent, lane), angle.sine);
}

SIMD_INLINE triple tangent_after(const swirl_rows *rows, size_t lane, turn angle) {
    return blend3(LOAD3(rows->tangent, lane), angle.cosine, LOAD3(rows->radial, lane), vf_neg(angle.sine));
}

// The velocity relative to the center.
SIMD_INLINE triple swirl_velocity(const swirl_rows *rows, size_t lane, vf radius, turn angle, float min_radius) {
    vf side_speed = vf_load(rows->side_speed + lane);
    vf outward = vf_select(is_positive(radius), side_speed, not_negative(side_speed));
    vf around = vf_mul(vf_load(rows->circle_speed + lane), vf_div(radius, vf_max(radius, vf_set(min_radius))));
    return blend3(radial_after(rows, lane, angle), outward, tangent_after(rows, lane, angle), around);
}

// The swirl's time for a particle that is `age` at the end of the step, when it was `earlier` seconds younger.
SIMD_INLINE vf earlier_swirl_time(vf age, vf earlier, const moment *end) {
    return not_negative(vf_sub(swirl_time(age, end), earlier));
}

SIMD_FUNCTION void rebase(const storage *store, span range, const moment *time) {
    while (range.count > 0) {
        span part = take_block(store, &range);
        swirl_rows *rows = &store->swirl[part.block];
        FOR_LANES(lane, part.count) {
            vf age = vf_sub(vf_set(time->now), vf_load(store->timing[part.block].born + lane));
            winding swirl = wind(rows, lane, swirl_time(age, time), time->min_radius);
            turn angle = turn_of(half_turns_of(swirl));
            // The polynomials' error has one sign for one angle, and would add up over many rebases.
            vf square = multiply_add(angle.sine, angle.sine, vf_mul(angle.cosine, angle.cosine));
            vf correction = vf_div(vf_set(1), vf_sqrt(square));
            angle = (turn){vf_mul(angle.sine, correction), vf_mul(angle.cosine, correction)};
            triple radial = radial_after(rows, lane, angle), tangent = tangent_after(rows, lane, angle);
            STORE3(rows->radial, lane, clamped3(radial, 1));
            STORE3(rows->tangent, lane, clamped3(tangent, 1));
            vf_store(rows->radius + lane, swirl.radius);
        }
    }
}
