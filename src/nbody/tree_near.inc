// The tree's near field: the bodies of one group, one to a lane, feel the sources that no expansion could take.

// Keeps a body's pull on itself finite, so that its zero offset cancels it. In units of the group's radius, squared.
#define LEAST_SOFTENING 0x1p-44F

typedef struct group_state {
    const tree_walk *walk;
    walk_scratch *scratch;
    const target *group;
    frame view;
    uint32_t count;
    float at[3][GROUP_SIZE], sum[3][GROUP_SIZE];
    float box_center[3], box_half[3];
    vec3 exact[GROUP_SIZE];
    // The pairs and quadrupoles that wait in the scratch lists, and which bodies of the group are among the pairs.
    uint32_t pair_count, leaf_count, quadrupole_count;
    uint64_t listed;
} group_state;

SIMD_INLINE void place_targets(group_state *state) {
    const tree_point *points = state->walk->tree->points + state->group->cell->first;
    float low[4] = {2, 2, 2}, high[4] = {-2, -2, -2};
    memset(state->at, 0, sizeof state->at);
    for (uint32_t i = 0; i < state->count; i++) {
        float seen[4];
        into_frame(&state->view, points[i].value, seen);
        for (int axis = 0; axis < 3; axis++) state->at[axis][i] = seen[axis];
        for (int axis = 0; axis < 4; axis++) low[axis] = low[axis] < seen[axis] ? low[axis] : seen[axis];
        for (int axis = 0; axis < 4; axis++) high[axis] = high[axis] > seen[axis] ? high[axis] : seen[axis];
        state->exact[i] = field_at_center(&state->group->far_field);
    }
    for (int axis = 0; axis < 3; axis++) {
        state->box_center[axis] = (low[axis] + high[axis]) / 2;
        state->box_half[axis] = (high[axis] - low[axis]) / 2;
    }
}

// Starts the sums with the far field, less its value at the centre, which stays in double.
SIMD_INLINE void evaluate_far_field(group_state *state) {
    enum { DEGREES = EXPANSION_ORDER };
    const expansion *field = &state->group->far_field;
    double to_frame = state->walk->mass_scale * field->unit * field->unit;
    float slopes[DEGREES * (DEGREES + 1) * (DEGREES + 2) / 6][3], (*slope)[3] = slopes;
    for (int a = 0; a < DEGREES; a++)
        for (int b = 0; a + b < DEGREES; b++)
            for (int c = 0; a + b + c < DEGREES; c++, slope++) {
                (*slope)[0] = (float)((a + 1) * to_frame * field->term[a + 1][b][c]);
                (*slope)[1] = (float)((b + 1) * to_frame * field->term[a][b + 1][c]);
                (*slope)[2] = (float)((c + 1) * to_frame * field->term[a][b][c + 1]);
            }
    slopes[0][0] = slopes[0][1] = slopes[0][2] = 0;

    for (uint32_t lane = 0; lane < state->count; lane += VF_LANES) {
        const vf x = vf_load(state->at[0] + lane), y = vf_load(state->at[1] + lane), z = vf_load(state->at[2] + lane);
        vf sum[3] = {vf_set(0), vf_set(0), vf_set(0)}, x_power = vf_set(1);
        slope = slopes;
        for (int a = 0; a < DEGREES; a++, x_power = vf_mul(x_power, x)) {
            vf xy_power = x_power;
            for (int b = 0; a + b < DEGREES; b++, xy_power = vf_mul(xy_power, y)) {
                vf power = xy_power;
                for (int c = 0; a + b + c < DEGREES; c++, slope++, power = vf_mul(power, z))
                    for (int i = 0; i < 3; i++) sum[i] = vf_mul_add(vf_set((*slope)[i]), power, sum[i]);
            }
        }
        for (int i = 0; i < 3; i++) vf_store(state->sum[i] + lane, sum[i]);
    }
}

SIMD_FUNCTION void flush_quadrupoles(group_state *state) {
    const quadrupole *first = state->scratch->quadrupoles, *end = first + state->quadrupole_count;
    const vf softening = vf_set(state->view.softening_squared);
    for (uint32_t lane = 0; lane < state->count; lane += VF_LANES) {
        vf at[3], sum[3];
        for (int i = 0; i < 3; i++) at[i] = vf_load(state->at[i] + lane), sum[i] = vf_set(0);
        for (const quadrupole *source = first; source < end; source++) {
            vf d[3], turned[3];
            for (int i = 0; i < 3; i++) d[i] = vf_sub(at[i], vf_set(source->at[i]));
            vf per_r2 = vf_div(vf_set(1), vf_add(vf_dot(d, d), softening));
            apply_moments(source, d, turned);
            vf weight = vf_mul(vf_mul(vf_set(source->mass), per_r2), vf_sqrt(per_r2));
            vf shape = vf_mul_add(vf_mul(vf_set(-2.5F), vf_dot(d, turned)), per_r2, vf_set(source->half_trace));
            vf turning = vf_mul(weight, per_r2), radial = vf_sub(vf_mul(shape, turning), weight);
            for (int i = 0; i < 3; i++) sum[i] = vf_add(sum[i], vf_mul_add(d[i], radial, vf_mul(turned[i], turning)));
        }
        for (int i = 0; i < 3; i++) vf_accumulate(state->sum[i] + lane, sum[i]);
    }
    state->quadrupole_count = 0;
}

// Halving the exponent gives y with u = r2 y^2 between 1.10 and 1.29, where this parabola fits u^-1.5 to 2.3e-4.
SIMD_INLINE vf mass_over_cube_by_polynomial(vf mass, vf r2) {
    vf y = vf_from_bits(vi_sub(vi_set(0x5F470000), vi_shift_right(vi_bits_of(r2), 1)));
    vf square = vf_mul(y, y), u = vf_mul(r2, square);
    return vf_mul(vf_mul(vf_mul(mass, y), square), vf_mul_add(vf_add(u, vf_set(-3.35664847F)), u, vf_set(3.34869827F)));
}

typedef struct pair_sums {
    vf at[3], sum[3], softening, too_close;
} pair_sums;

SIMD_INLINE void pull_pair(pair_sums *lanes, const float *source, bool by_polynomial, bool counts_close) {
    vf d[3];
    for (int i = 0; i < 3; i++) d[i] = vf_sub(vf_set(source[i]), lanes->at[i]);
    vf r2 = vf_add(vf_mul_add(d[0], d[0], lanes->softening), vf_mul_add(d[1], d[1], vf_mul(d[2], d[2])));
    vf mass = vf_set(source[3]);
    vf weight = by_polynomial ? mass_over_cube_by_polynomial(mass, r2) : vf_div(mass, vf_mul(r2, vf_sqrt(r2)));
    for (int i = 0; i < 3; i++) lanes->sum[i] = vf_mul_add(d[i], weight, lanes->sum[i]);
    if (!counts_close) return;
    mf close = vf_less(r2, vf_set(NEAREST_IN_FLOAT * NEAREST_IN_FLOAT));
    lanes->too_close = vf_add(lanes->too_close, vf_keep(close, vf_set(1)));
}

// As in direct.inc, every second source avoids the divider.
SIMD_INLINE void pull_pairs(pair_sums *lanes, const group_state *state, bool by_polynomial, bool counts_close) {
    const float *pairs = state->scratch->pairs[0];
    for (size_t i = 0; i < state->pair_count; i += 2) {
        pull_pair(lanes, pairs + 4 * i, false, counts_close);
        pull_pair(lanes, pairs + 4 * i + 4, by_polynomial, counts_close);
    }
}

SIMD_FUNCTION void pull_body_exactly(group_state *state, uint32_t body, uint32_t source) {
    const body_tree *tree = state->walk->tree;
    vec3 at = vec3_load(tree->points[state->group->cell->first + body].value);
    vec3 field = gcore_nbody_pull_exactly(state->walk, &tree->cells[source], at, state->group->allowed_error);
    state->exact[body] = add(state->exact[body], field);
}

// A body that has a neighbour closer than floats resolve takes these pairs in double instead.
SIMD_FUNCTION void flush_pairs(group_state *state) {
    walk_scratch *scratch = state->scratch;
    const float massless_filler[4] = {4, 0, 0, 0};
    memcpy(scratch->pairs[state->pair_count], massless_filler, sizeof massless_filler);
    const float softening = state->view.softening_squared;
    const bool softened = softening >= NEAREST_IN_FLOAT * NEAREST_IN_FLOAT;
    for (uint32_t lane = 0; lane < state->count; lane += VF_LANES) {
        pair_sums lanes = {.softening = vf_set(softening + LEAST_SOFTENING), .too_close = vf_set(0)};
        for (int i = 0; i < 3; i++) lanes.at[i] = vf_load(state->at[i] + lane), lanes.sum[i] = vf_set(0);
        if (state->walk->needs_exact_roots)
            pull_pairs(&lanes, state, false, true);
        else if (softened)
            pull_pairs(&lanes, state, true, false);
        else
            pull_pairs(&lanes, state, true, true);

        vf itself = vf_keep(mask_of_lanes((uint32_t)(state->listed >> lane), 0), vf_set(1));
        mf resolved = vf_less_equal(lanes.too_close, itself);
        for (int i = 0; i < 3; i++) vf_accumulate(state->sum[i] + lane, vf_keep(resolved, lanes.sum[i]));
        for (uint32_t rest = ~mf_bits(resolved) & ((1U << VF_LANES) - 1); rest != 0; rest &= rest - 1) {
            uint32_t body = lane + lowest_bit(rest);
            for (uint32_t i = 0; body < state->count && i < state->leaf_count; i++)
                pull_body_exactly(state, body, scratch->leaves[i]);
        }
    }
    state->pair_count = state->leaf_count = 0;
    state->listed = 0;
}

SIMD_INLINE void list_pairs(group_state *state, uint32_t index) {
    const body_tree *tree = state->walk->tree;
    const cell *leaf = &tree->cells[index];
    const frame view = state->view;
    float(*pairs)[4] = state->scratch->pairs + state->pair_count;
    if (UNLIKELY(leaf->count > LEAF_SIZE)) {
        cell_into_frame(&view, leaf, pairs[0]);
        state->pair_count++;
    } else {
        // Copying a whole leaf's worth, whatever the count, leaves no branch to mispredict.
        for (uint32_t i = 0; i < LEAF_SIZE; i++) into_frame(&view, tree->points[leaf->first + i].value, pairs[i]);
        state->pair_count += leaf->count;
    }
    state->scratch->leaves[state->leaf_count++] = index;
    uint32_t body = leaf->first - state->group->cell->first;
    if (body < state->count) state->listed |= ((UINT64_C(1) << leaf->count) - 1) << body;
}

// One bit for each source of a batch.
typedef struct group_verdict {
    uint32_t accepted, in_range;
} group_verdict;

// Here the lanes are sources, and distances are to the nearest point of the group's box.
SIMD_INLINE group_verdict judge_for_group(const group_state *state, const interaction *batch, uint32_t count) {
    const frame view = state->view;
    float seen[4][WALK_BATCH], radii[WALK_BATCH], spreads[WALK_BATCH];
    for (uint32_t i = 0; i < align_up(count, VF_LANES); i++) {
        const cell *source = &state->walk->tree->cells[batch[i < count ? i : 0].cell];
        float values[4];
        cell_into_frame(&view, source, values);
        for (int k = 0; k < 4; k++) seen[k][i] = values[k];
        radii[i] = (float)(source->radius * view.scale[0]);
        spreads[i] = spread_of(source);
    }
    group_verdict result = {0, 0};
    for (uint32_t lane = 0; lane < count; lane += VF_LANES) {
        vf d[3], size = vf_load(radii + lane);
        for (int i = 0; i < 3; i++) {
            vf from_center = vf_abs(vf_sub(vf_load(seen[i] + lane), vf_set(state->box_center[i])));
            d[i] = vf_max(vf_sub(from_center, vf_set(state->box_half[i])), vf_set(0));
        }
        vf r2 = vf_dot(d, d), gap = vf_sqrt(vf_add(r2, vf_set(view.softening_squared)));
        vf error = vf_mul(vf_mul(vf_load(spreads + lane), size), vf_mul(size, size));
        mf apart = vf_less(vf_max(size, vf_set(NEAREST_IN_FLOAT)), vf_mul(vf_set(WIDEST_ANGLE), gap));
        mf allowed = error_is_allowed(state->walk, &view, vf_load(seen[3] + lane), error, gap, r2);
        result.accepted |= mf_bits(mf_and(apart, allowed)) << lane;
        result.in_range |= mf_bits(vf_less(vf_add(gap, size), vf_set(FARTHEST_IN_FLOAT))) << lane;
    }
    return result;
}

SIMD_INLINE void act_on_batch(group_state *state, source_stack *stack, const interaction *batch, uint32_t count) {
    const cell *cells = state->walk->tree->cells;
    const group_verdict judged = judge_for_group(state, batch, count);
    uint32_t massive = 0, leaves = 0, few = 0;
    for (uint32_t i = 0; i < count; i++) {
        const cell *source = &cells[batch[i].cell];
        massive |= (uint32_t)(source->mass > 0) << i;
        leaves |= (uint32_t)is_leaf(source) << i;
        few |= (uint32_t)(source->count <= 2) << i;
    }
    // Two pairs cost less than one quadrupole.
    uint32_t usable = massive & judged.in_range, accepted = usable & judged.accepted & ~few;
    for (uint32_t rest = massive & ~accepted & ~leaves; rest != 0; rest &= rest - 1)
        push_children(stack, &cells[batch[lowest_bit(rest)].cell], 1);
    for (uint32_t rest = accepted; rest != 0; rest &= rest - 1)
        state->scratch->quadrupoles[state->quadrupole_count++] =
            quadrupole_of(&state->view, &cells[batch[lowest_bit(rest)].cell]);
    for (uint32_t rest = usable & ~accepted & leaves; rest != 0; rest &= rest - 1)
        list_pairs(state, batch[lowest_bit(rest)].cell);
    for (uint32_t rest = massive & ~usable & leaves; rest != 0; rest &= rest - 1)
        for (uint32_t body = 0; body < state->count; body++)
            pull_body_exactly(state, body, batch[lowest_bit(rest)].cell);
}

SIMD_FUNCTION void pull_group(const tree_walk *walk, walk_scratch *scratch, const target *group) {
    group_state state;
    state.walk = walk;
    state.scratch = scratch;
    state.group = group;
    state.view = frame_of(walk, group);
    state.count = group->cell->count;
    state.pair_count = state.leaf_count = state.quadrupole_count = 0;
    state.listed = 0;
    place_targets(&state);
    evaluate_far_field(&state);

    source_stack stack = sources_of(group, scratch);
    interaction batch[WALK_BATCH];
    for (uint32_t count; (count = take_batch(&stack, 1, batch)) > 0;) {
        act_on_batch(&state, &stack, batch, count);
        if (state.pair_count >= PAIR_CAPACITY) flush_pairs(&state);
        if (state.quadrupole_count >= QUADRUPOLE_CAPACITY) flush_quadrupoles(&state);
    }
    flush_pairs(&state);
    flush_quadrupoles(&state);

    double to_world = state.view.scale[0] * state.view.scale[0] / walk->mass_scale;
    for (uint32_t i = 0; i < state.count; i++) {
        vec3 sum = {state.sum[0][i], state.sum[1][i], state.sum[2][i]};
        add_to_output(walk, group->cell->first + i, add_scaled(state.exact[i], sum, to_world));
    }
}
