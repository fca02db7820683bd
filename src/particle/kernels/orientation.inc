// One rule for which way every particle faces: along its total velocity, with its radial as up.

SIMD_INLINE triple rough_vector(vi heading, int shift) {
    const uint32_t mask = (1U << ROUGH_BITS) - 1;
    return (triple){plus(field_of(heading, shift, mask), -ROUGH_MOST),
                    plus(field_of(heading, shift + ROUGH_BITS, mask), -ROUGH_MOST),
                    plus(field_of(heading, shift + 2 * ROUGH_BITS, mask), -ROUGH_MOST)};
}

// The cross product of `up` with the unit vector `forward`, unless they are too nearly in line for it to be steady.
SIMD_INLINE triple side_or(triple up, triple forward, triple fallback) {
    triple side = outer3(up, forward);
    return select3(vf_less(vf_set(1e-6F), inner3(side, side)), side, fallback);
}

// Takes the largest of the quaternion's four components from the diagonal, and the rest from it: Shepperd,
// "Quaternion from rotation matrix" (1978). `axes` are the images of X, Y and Z.
SIMD_INLINE void store_quaternion(float (*columns)[SHEET], size_t row, const triple axes[3]) {
    vf xx = axes[0].x, yy = axes[1].y, zz = axes[2].z;
    vf xy = vf_add(axes[0].y, axes[1].x), xz = vf_add(axes[2].x, axes[0].z), yz = vf_add(axes[1].z, axes[2].y);
    vf xw = vf_sub(axes[1].z, axes[2].y), yw = vf_sub(axes[2].x, axes[0].z), zw = vf_sub(axes[0].y, axes[1].x);
    const vf products[4][4] = {{plus(vf_sub(vf_sub(xx, yy), zz), 1), xy, xz, xw},
                               {xy, plus(vf_sub(vf_sub(yy, xx), zz), 1), yz, yw},
                               {xz, yz, plus(vf_sub(vf_sub(zz, xx), yy), 1), zw},
                               {xw, yw, zw, plus(vf_add(vf_add(xx, yy), zz), 1)}};
    mf x_or_y = is_negative(zz), x_first = vf_less(yy, xx), z_first = vf_less(xx, vf_neg(yy));
    vf q[4], square = vf_set(0);
    for (int i = 0; i < 4; i++) {
        q[i] = vf_select(x_or_y, vf_select(x_first, products[0][i], products[1][i]),
                         vf_select(z_first, products[2][i], products[3][i]));
        square = multiply_add(q[i], q[i], square);
    }
    vf inverse = vf_div(vf_set(1), vf_sqrt(square));
    for (int i = 0; i < 4; i++) vf_store(columns[i] + row, vf_mul(q[i], inverse));
}

// Needs the velocities, the angles, and the swirl if there is any.
SIMD_FUNCTION void fill_orientations(sheet *page, const storage *store, const scenery *scene, const write_plan *plan) {
    // A spiral that is flattened to 2D has a radial that passes through zero; its up is out of the plane.
    bool has_radial =
        scene->swirls && !((scene->desc->flags & GCORE_EMITTER_2D) && scene->desc->swirl == GCORE_SWIRL_AXIS);
    _Alignas(64) float forwards[3][SHEET], sides[3][SHEET];
    FOR_SHEET(page, at, row) {
        // As drag stops a particle, this trace of the way that it set out takes over smoothly.
        triple at_rest = rough_vector(vi_load(store->detail[at.block].heading + at.lane), 0);
        triple velocity = along3(LOAD3(page->columns + COLUMN_VELOCITY, row),
                                 direction_in_world(&scene->space, at_rest), vf_set(1e-12F));
        STORE3(forwards, row, unit3(boxed_or(velocity, constant3(0, 0, 1))));
    }
    FOR_SHEET(page, at, row) {
        triple forward = LOAD3(forwards, row), side, unused;
        basis_across(forward, &side, &unused);
        triple up = rough_vector(vi_load(store->detail[at.block].heading + at.lane), UP_SHIFT);
        side = side_or(direction_in_world(&scene->space, up), forward, side);
        if (has_radial) {
            triple radial = radial_after(&store->swirl[at.block], at.lane, turn_in(page, row));
            side = side_or(direction_in_world(&scene->space, radial), forward, side);
        }
        STORE3(sides, row, unit3(side));
    }
    uint32_t ahead = axis_index(plan->forward_axis), above = axis_index(plan->up_axis), third = 3 - ahead - above;
    FOR_ROWS(page, row) {
        triple forward = LOAD3(forwards, row), side = LOAD3(sides, row), axes[3];
        turn roll = turn_of(scaled(vf_load(page->columns[COLUMN_ANGLE] + row), (float)(1 / PI)));
        triple up = blend3(outer3(forward, side), roll.cosine, side, vf_neg(roll.sine));
        axes[ahead] = times3(forward, vf_set(axis_sign(plan->forward_axis)));
        axes[above] = times3(up, vf_set(axis_sign(plan->up_axis)));
        axes[third] = outer3(axes[(third + 1) % 3], axes[(third + 2) % 3]);
        store_quaternion(page->columns + COLUMN_ORIENTATION, row, axes);
    }
}
