// Kernels that sum pairs in double. A square root and a division keep the divider busy while the multipliers idle, so
// every second source goes through Newton's iteration instead. Which ones is fixed by their rows, not by the lanes.

typedef struct vd3 {
    vd x, y, z;
} vd3;

SIMD_INLINE vd3 vd3_zero(void) { return (vd3){vd_set(0), vd_set(0), vd_set(0)}; }
SIMD_INLINE vd3 vd3_add(vd3 a, vd3 b) { return (vd3){vd_add(a.x, b.x), vd_add(a.y, b.y), vd_add(a.z, b.z)}; }
SIMD_INLINE vd3 vd3_sub(vd3 a, vd3 b) { return (vd3){vd_sub(a.x, b.x), vd_sub(a.y, b.y), vd_sub(a.z, b.z)}; }
SIMD_INLINE vd3 vd3_scale(vd3 a, vd k) { return (vd3){vd_mul(a.x, k), vd_mul(a.y, k), vd_mul(a.z, k)}; }

SIMD_INLINE vd3 vd3_load(vectors columns, uint32_t row) {
    return (vd3){vd_load(columns.axis[0] + row), vd_load(columns.axis[1] + row), vd_load(columns.axis[2] + row)};
}

SIMD_INLINE void vd3_store(vectors columns, uint32_t row, vd3 a) {
    vd_store(columns.axis[0] + row, a.x);
    vd_store(columns.axis[1] + row, a.y);
    vd_store(columns.axis[2] + row, a.z);
}

SIMD_INLINE vd3 vd3_broadcast(vectors columns, uint32_t row) {
    return (vd3){vd_set(columns.axis[0][row]), vd_set(columns.axis[1][row]), vd_set(columns.axis[2][row])};
}

SIMD_INLINE vd softened_square(vd3 d, vd softening_squared) {
    return vd_add(vd_add(vd_mul(d.x, d.x), vd_mul(d.y, d.y)), vd_add(vd_mul(d.z, d.z), softening_squared));
}

SIMD_INLINE vd unless_at_one_point(vd r2, vd value) { return vd_keep(vd_less(vd_set(SAME_POINT_SQUARED), r2), value); }

SIMD_INLINE vd inverse_cube_by_divider(vd r2) {
    return unless_at_one_point(r2, vd_div(vd_set(1), vd_mul(r2, vd_sqrt(r2))));
}

// Halving the exponent gives 1 / r to 3.5%. Two Newton steps bring that to 5e-6, and the series of (1 - e)^-1.5 in
// the residual e does the rest.
SIMD_INLINE vd inverse_cube_by_newton(vd r2) {
    vd y = vd_from_bits(vl_sub(vl_set(UINT64_C(0x5FE6EB50C7B537A9)), vl_shift_right(vl_bits_of(r2), 1)));
    vd half = vd_mul(r2, vd_set(0.5));
    y = vd_mul(y, vd_sub(vd_set(1.5009), vd_mul(half, vd_mul(y, y))));
    y = vd_mul(y, vd_sub(vd_set(1.5), vd_mul(half, vd_mul(y, y))));
    vd square = vd_mul(y, y);
    vd e = vd_sub(vd_set(1), vd_mul(r2, square));
    vd series = vd_add(vd_set(1), vd_mul(e, vd_add(vd_set(1.5), vd_mul(e, vd_set(1.875)))));
    return unless_at_one_point(r2, vd_mul(vd_mul(y, square), series));
}

SIMD_FUNCTION void pull(const source_set *from, vectors targets, uint32_t count, double factor, vectors out) {
    const vectors position = from->position;
    const double *mass = from->mass;
    const uint32_t source_count = from->count;
    const vd softening = vd_set(from->softening_squared);
    for (uint32_t row = 0; row < count; row += VD_LANES) {
        const vd3 at = vd3_load(targets, row);
        vd3 sum = vd3_zero();
        uint32_t source = 0;
        for (; source + 2 <= source_count; source += 2) {
            vd3 d0 = vd3_sub(vd3_broadcast(position, source), at);
            vd3 d1 = vd3_sub(vd3_broadcast(position, source + 1), at);
            vd w0 = inverse_cube_by_divider(softened_square(d0, softening));
            vd w1 = inverse_cube_by_newton(softened_square(d1, softening));
            sum = vd3_add(sum, vd3_scale(d0, vd_mul(w0, vd_set(mass[source]))));
            sum = vd3_add(sum, vd3_scale(d1, vd_mul(w1, vd_set(mass[source + 1]))));
        }
        if (source < source_count) {
            vd3 d = vd3_sub(vd3_broadcast(position, source), at);
            vd w = inverse_cube_by_divider(softened_square(d, softening));
            sum = vd3_add(sum, vd3_scale(d, vd_mul(w, vd_set(mass[source]))));
        }
        sum = vd3_scale(sum, vd_set(factor));
        if (row + VD_LANES <= count) {
            vd3_store(out, row, vd3_add(vd3_load(out, row), sum));
            continue;
        }
        double lanes[3 * VD_LANES];
        const vectors tail = vectors_in(lanes, VD_LANES);
        vd3_store(tail, 0, sum);
        for (uint32_t lane = 0; row + lane < count; lane++)
            set_vector(out, row + lane, add(vector_at(out, row + lane), vector_at(tail, lane)));
    }
}

SIMD_INLINE void add_partial_sums(vectors sums, uint32_t row, vectors partial) {
    for (int axis = 0; axis < 3; axis++) {
        const double *p = partial.axis[axis];
        sums.axis[axis][row] += ((p[0] + p[4]) + (p[2] + p[6])) + ((p[1] + p[5]) + (p[3] + p[7]));
    }
}

// One row, or two, against the columns. Each keeps ROW_GROUP partial sums, however many fit a vector.
SIMD_INLINE void pull_rows_both_ways(const source_set *bodies, uint32_t row, bool two, row_range columns,
                                     vectors sums) {
    const vectors position = bodies->position;
    const double *mass = bodies->mass;
    const vd softening = vd_set(bodies->softening_squared);
    const vd3 at0 = vd3_broadcast(position, row), at1 = vd3_broadcast(position, row + two);
    const vd mass0 = vd_set(mass[row]), mass1 = vd_set(mass[row + two]);
    double partial[2][3 * ROW_GROUP];
    for (uint32_t lane = 0; lane < ROW_GROUP; lane += VD_LANES) {
        vd3 sum0 = vd3_zero(), sum1 = vd3_zero();
        for (uint32_t column = columns.first + lane; column < columns.end; column += ROW_GROUP) {
            const vd3 other = vd3_load(position, column);
            const vd other_mass = vd_load(mass + column);
            vd3 d0 = vd3_sub(other, at0);
            vd w0 = inverse_cube_by_divider(softened_square(d0, softening));
            sum0 = vd3_add(sum0, vd3_scale(d0, vd_mul(w0, other_mass)));
            vd3 reaction = vd3_scale(d0, vd_mul(w0, mass0));
            if (two) {
                vd3 d1 = vd3_sub(other, at1);
                vd w1 = inverse_cube_by_newton(softened_square(d1, softening));
                sum1 = vd3_add(sum1, vd3_scale(d1, vd_mul(w1, other_mass)));
                reaction = vd3_add(reaction, vd3_scale(d1, vd_mul(w1, mass1)));
            }
            vd3_store(sums, column, vd3_sub(vd3_load(sums, column), reaction));
        }
        vd3_store(vectors_in(partial[0], ROW_GROUP), lane, sum0);
        vd3_store(vectors_in(partial[1], ROW_GROUP), lane, sum1);
    }
    add_partial_sums(sums, row, vectors_in(partial[0], ROW_GROUP));
    if (two) add_partial_sums(sums, row + 1, vectors_in(partial[1], ROW_GROUP));
}

SIMD_FUNCTION void pull_both_ways(const source_set *bodies, row_range rows, row_range columns, vectors sums) {
    uint32_t row = rows.first;
    for (; row + 2 <= rows.end; row += 2) pull_rows_both_ways(bodies, row, true, columns, sums);
    if (row < rows.end) pull_rows_both_ways(bodies, row, false, columns, sums);
}

SIMD_FUNCTION void potential(const source_set *from, vectors targets, uint32_t count, double *out) {
    const vd softening = vd_set(from->softening_squared);
    for (uint32_t row = 0; row < count; row += VD_LANES) {
        const vd3 at = vd3_load(targets, row);
        vd sum = vd_set(0);
        for (uint32_t source = 0; source < from->count; source++) {
            vd r2 = softened_square(vd3_sub(vd3_broadcast(from->position, source), at), softening);
            sum = vd_add(sum, unless_at_one_point(r2, vd_div(vd_set(from->mass[source]), vd_sqrt(r2))));
        }
        double lanes[VD_LANES];
        vd_store(lanes, sum);
        memcpy(out + row, lanes, min_u32(VD_LANES, count - row) * sizeof(double));
    }
}
