// The tree's far field: tests sources against the lanes of a block, and adds those that pass to the lanes' expansions.

// How much a target's size counts in the error, beside the source's.
#define TARGET_ERROR_WEIGHT 0.5F

// The origin and the units in which a block or group sees its sources. The fourth of each is for the mass.
typedef struct frame {
    double origin[4], scale[4];
    float softening_squared, allowed_error;
} frame;

SIMD_INLINE frame frame_of(const tree_walk *walk, const target *seen_from) {
    const double *center = seen_from->cell->center;
    double unit = seen_from->cell->radius, per_unit = 1 / unit;
    return (frame){{center[0], center[1], center[2], 0},
                   {per_unit, per_unit, per_unit, walk->mass_scale},
                   (float)lesser(walk->softening_squared * per_unit * per_unit, 0x1p100),
                   (float)lesser(seen_from->allowed_error * walk->mass_scale * unit * unit, 0x1p100)};
}

// What is out of a float's range becomes infinite, and is never used.
SIMD_INLINE void into_frame(const frame *view, const double *position_and_mass, float *out) {
    float converted[4];
    for (int i = 0; i < 4; i++) converted[i] = (float)((position_and_mass[i] - view->origin[i]) * view->scale[i]);
    memcpy(out, converted, sizeof converted);
}

SIMD_INLINE void cell_into_frame(const frame *view, const cell *source, float *out) {
    double position_and_mass[4];
    memcpy(position_and_mass, source, sizeof position_and_mass);
    into_frame(view, position_and_mass, out);
}

SIMD_INLINE quadrupole quadrupole_of(const frame *view, const cell *source) {
    quadrupole seen;
    float values[4], radius = (float)(source->radius * view->scale[0]);
    cell_into_frame(view, source, values);
    memcpy(&seen, values, sizeof values);
    for (int i = 0; i < 6; i++) seen.moments[i] = source->moments[i] * (3 * radius * radius);
    seen.half_trace = (seen.moments[0] + seen.moments[1] + seen.moments[2]) / 2;
    seen.lanes = 0;
    return seen;
}

SIMD_INLINE vf vf_mul_add(vf a, vf b, vf c) { return vf_add(vf_mul(a, b), c); }
SIMD_INLINE vf vf_line(float slope, vf x, float intercept) { return vf_mul_add(vf_set(slope), x, vf_set(intercept)); }
SIMD_INLINE void vf_accumulate(float *sum, vf a) { vf_store(sum, vf_add(vf_load(sum), a)); }

SIMD_INLINE vf vf_dot(const vf a[3], const vf b[3]) {
    return vf_mul_add(a[2], b[2], vf_mul_add(a[1], b[1], vf_mul(a[0], b[0])));
}

SIMD_INLINE void apply_moments(const quadrupole *source, const vf to[3], vf out[3]) {
    const float *q = source->moments;
    const vf rows[3][3] = {{vf_set(q[0]), vf_set(q[3]), vf_set(q[5])},
                           {vf_set(q[3]), vf_set(q[1]), vf_set(q[4])},
                           {vf_set(q[5]), vf_set(q[4]), vf_set(q[2])}};
    out[0] = vf_dot(rows[0], to), out[1] = vf_dot(rows[1], to), out[2] = vf_dot(rows[2], to);
}

SIMD_INLINE mf mask_of_lanes(uint32_t lanes, uint32_t first_lane) {
    static const uint32_t bits[BLOCK_LANES] = {1,   2,   4,    8,    16,   32,   64,    128,
                                               256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    vi own = vi_load(bits + first_lane);
    return vi_equal(vi_and(vi_set(lanes), own), own);
}

typedef struct block_lanes {
    float at[3][BLOCK_LANES], radius[BLOCK_LANES];
    float size_error[BLOCK_LANES];
} block_lanes;

// What the derivatives of all three axes have in common. With n = d / r, weight[k] is m / r^(k + 2).
typedef struct far_factors {
    vf n[3], square[3], weight[4];
    vf turned[3]; // the moments applied to n, over r^2
    vf half_outer[3], radial, moment_weight;
} far_factors;

// The derivatives that lead with axis i, in the order of DERIVATIVES. The quadrupole enters those of orders 1 and 2.
SIMD_INLINE void add_derivatives(const far_factors *f, const quadrupole *source, int i, block *to, uint32_t lane) {
    const int j = (i + 1) % 3, k = (i + 2) % 3;
    const vf *n = f->n, *square = f->square, *weight = f->weight, *outer = f->half_outer;
    vf third = vf_mul(weight[2], vf_line(-15, square[i], 3));
    vf fourth = vf_mul(weight[3], vf_line(105, square[i], -15));
    vf fourth_odd = vf_mul(n[i], vf_mul_add(vf_set(-30), weight[3], fourth));
    vf diagonal = vf_mul_add(vf_set(source->moments[i]), f->moment_weight, vf_mul(weight[1], f->radial));
    const vf derivatives[TERMS_PER_AXIS] = {
        vf_mul(weight[0], vf_mul_add(n[i], f->radial, f->turned[i])),
        vf_mul_add(vf_add(outer[i], outer[i]), n[i], diagonal),
        vf_mul_add(outer[i], n[j],
                   vf_mul_add(outer[j], n[i], vf_mul(vf_set(source->moments[3 + i]), f->moment_weight))),
        vf_mul(n[i], vf_mul_add(vf_set(6), weight[2], third)),
        vf_mul(n[j], third),
        vf_mul(n[k], third),
        vf_mul_add(square[i], vf_mul_add(vf_set(-75), weight[3], fourth), vf_mul(vf_set(9), weight[3])),
        vf_mul(n[j], fourth_odd),
        vf_mul(n[k], fourth_odd),
        vf_mul_add(square[j], fourth, vf_mul(weight[3], vf_line(-15, square[i], 3))),
        vf_mul(vf_mul(n[j], n[k]), fourth),
    };
    for (int term = 0; term < TERMS_PER_AXIS; term++)
        vf_accumulate(&to->terms[i * TERMS_PER_AXIS + term][lane], derivatives[term]);
}

SIMD_INLINE void expand_source(const quadrupole *source, const block_lanes *lanes, float softening_squared, block *to,
                               uint32_t lane) {
    far_factors f;
    vf d[3];
    for (int i = 0; i < 3; i++) d[i] = vf_sub(vf_load(lanes->at[i] + lane), vf_set(source->at[i]));
    vf r = vf_sqrt(vf_add(vf_dot(d, d), vf_set(softening_squared)));
    vf per_r = vf_keep(mask_of_lanes(source->lanes, lane), vf_div(vf_set(1), r)), per_r2 = vf_mul(per_r, per_r);
    f.weight[0] = vf_mul(vf_set(source->mass), per_r2);
    for (int i = 0; i < 3; i++) {
        f.n[i] = vf_mul(d[i], per_r);
        f.square[i] = vf_mul(f.n[i], f.n[i]);
        f.weight[i + 1] = vf_mul(f.weight[i], per_r);
    }
    apply_moments(source, f.n, f.turned);
    for (int i = 0; i < 3; i++) f.turned[i] = vf_mul(f.turned[i], per_r2);
    vf along = vf_dot(f.n, f.turned), trace = vf_mul(vf_set(source->half_trace), per_r2);
    vf half_outer = vf_mul_add(vf_set(8.75F), along, vf_line(-2.5F, trace, 1.5F));
    f.radial = vf_add(vf_line(-2.5F, along, -1), trace);
    f.moment_weight = vf_mul(f.weight[1], per_r2);
    for (int i = 0; i < 3; i++)
        f.half_outer[i] = vf_mul(f.weight[1], vf_mul_add(half_outer, f.n[i], vf_mul(vf_set(-5), f.turned[i])));

    add_derivatives(&f, source, 0, to, lane);
    add_derivatives(&f, source, 1, to, lane);
    add_derivatives(&f, source, 2, to, lane);
    vf xyz = vf_mul(vf_mul(f.n[0], f.n[1]), vf_mul(f.n[2], f.weight[2]));
    vf_accumulate(&to->terms[TERM_COUNT - 1][lane], vf_mul(vf_set(-15), xyz));
}

SIMD_FUNCTION void expand_sources(const quadrupole *accepted, uint32_t count, const block_lanes *lanes,
                                  float softening_squared, block *to) {
    for (uint32_t lane = 0; lane < to->lane_count; lane += VF_LANES) {
        const quadrupole *wanted[QUADRUPOLE_CAPACITY + WALK_BATCH];
        uint32_t wanted_count = 0;
        for (uint32_t i = 0; i < count; i++) {
            wanted[wanted_count] = &accepted[i];
            wanted_count += (accepted[i].lanes >> lane & ((1U << VF_LANES) - 1)) != 0;
        }
        for (uint32_t i = 0; i < wanted_count; i++) expand_source(wanted[i], lanes, softening_squared, to, lane);
    }
}

// Whether an expansion of a source of `mass`, whose first missing term is `error` / gap^5 for each unit of mass, will
// do. `r2` is the distance squared without softening.
SIMD_INLINE mf error_is_allowed(const tree_walk *walk, const frame *view, vf mass, vf error, vf gap, vf r2) {
    vf gap2 = vf_mul(gap, gap), per_gap = vf_div(error, gap);
    mf beside_field = vf_less(vf_mul(mass, per_gap), vf_mul(vf_set(view->allowed_error), vf_mul(gap2, gap2)));
    return mf_or(beside_field, vf_less(per_gap, vf_mul(vf_set(walk->share_of_pull), vf_min(gap2, r2))));
}

typedef struct verdict {
    uint32_t accepted, opened;
} verdict;

SIMD_INLINE verdict judge_for_block(const tree_walk *walk, const frame *view, const block_lanes *lanes, block *to,
                                    interaction next) {
    const cell *source = &walk->tree->cells[next.cell];
    float seen[4], radius = (float)(source->radius * view->scale[0]);
    cell_into_frame(view, source, seen);
    // The third moment is at most the second times the radius.
    const vf size = vf_set(radius), size_error = vf_set(spread_of(source) * radius * radius * radius);
    const vf mass = vf_set(seen[3]), opening_size = vf_set(is_leaf(source) ? 0 : radius);
    verdict result = {0, 0};
    for (uint32_t lane = 0; lane < to->lane_count; lane += VF_LANES) {
        vf d[3], own_size = vf_load(lanes->radius + lane);
        for (int i = 0; i < 3; i++) d[i] = vf_sub(vf_load(lanes->at[i] + lane), vf_set(seen[i]));
        vf r2 = vf_dot(d, d), r = vf_sqrt(vf_add(r2, vf_set(view->softening_squared)));
        vf gap = vf_mul_add(vf_set(-0.5F), own_size, r), sizes = vf_add(size, own_size);
        vf error = vf_add(size_error, vf_div(vf_load(lanes->size_error + lane), gap));
        mf apart = vf_less(vf_max(sizes, vf_set(NEAREST_IN_FLOAT)), vf_mul(vf_set(WIDEST_ANGLE), r));
        mf in_range = vf_less(r, vf_set(FARTHEST_IN_FLOAT)), active = mask_of_lanes(next.lanes, lane);
        mf accepted =
            mf_and(mf_and(active, in_range), mf_and(apart, error_is_allowed(walk, view, mass, error, gap, r2)));
        mf larger = vf_less(vf_max(own_size, vf_set(NEAREST_IN_FLOAT)), opening_size);
        mf opened = mf_and(mf_and_not(active, accepted), larger);

        vf farthest = vf_add(r, own_size), strength = vf_div(mass, vf_mul_add(farthest, farthest, vf_mul(size, size)));
        vf_accumulate(to->far_strength + lane, vf_keep(accepted, strength));
        mf handed_down = mf_and_not(mf_and_not(active, accepted), opened);
        vf_accumulate(to->near_strength + lane, vf_keep(mf_and(handed_down, apart), strength));
        result.accepted |= mf_bits(accepted) << lane;
        result.opened |= mf_bits(opened) << lane;
    }
    return result;
}

SIMD_INLINE block_lanes lanes_of(const frame *view, const block *from) {
    block_lanes lanes = {0};
    for (uint32_t lane = 0; lane < from->lane_count; lane++) {
        float seen[4], radius = (float)(from->cells[lane]->radius * view->scale[0]);
        cell_into_frame(view, from->cells[lane], seen);
        for (int i = 0; i < 3; i++) lanes.at[i][lane] = seen[i];
        lanes.radius[lane] = radius;
        lanes.size_error[lane] = TARGET_ERROR_WEIGHT * (radius * radius) * (radius * radius);
    }
    return lanes;
}

// The sources that a target has yet to feel, as a stack that is taken a batch at a time.
typedef struct source_stack {
    const interaction *next, *end; // what the target inherited, and has not yet put on the stack
    uint32_t own_lane;
    interaction *pending;
    uint32_t pending_count;
} source_stack;

SIMD_INLINE source_stack sources_of(const target *seen_from, walk_scratch *scratch) {
    return (source_stack){seen_from->sources, seen_from->sources + seen_from->source_count, seen_from->lane,
                          scratch->pending, 0};
}

// Returns 0 at the end. Inherited sources come out with `lanes` as theirs.
SIMD_INLINE uint32_t take_batch(source_stack *stack, uint32_t lanes, interaction batch[WALK_BATCH]) {
    uint32_t count = min_u32(stack->pending_count, WALK_BATCH);
    stack->pending_count -= count;
    memcpy(batch, stack->pending + stack->pending_count, WALK_BATCH * sizeof *batch);
    if (count > 0) return count;
    for (; stack->next < stack->end && count < WALK_BATCH; stack->next++) {
        batch[count] = (interaction){stack->next->cell, lanes};
        count += (stack->next->lanes & stack->own_lane) != 0;
    }
    return count;
}

// Does nothing if `lanes` is 0.
SIMD_INLINE void push_children(source_stack *stack, const cell *parent, uint32_t lanes) {
    stack->pending[stack->pending_count] = (interaction){parent->child, lanes};
    stack->pending[stack->pending_count + 1] = (interaction){parent->child + 1, lanes};
    stack->pending_count += lanes != 0 ? 2 : 0;
}

// Fails if the sources to hand down do not fit.
SIMD_FUNCTION bool expand_far_field(const tree_walk *walk, walk_scratch *scratch, block *to) {
    const cell *cells = walk->tree->cells;
    const frame view = frame_of(walk, &to->parent);
    const block_lanes lanes = lanes_of(&view, to);
    memset(to->terms, 0, sizeof to->terms);
    memset(to->far_strength, 0, sizeof to->far_strength);
    memset(to->near_strength, 0, sizeof to->near_strength);

    source_stack stack = sources_of(&to->parent, scratch);
    interaction batch[WALK_BATCH], accepted[WALK_BATCH], *handed_down = to->handed_down;
    uint32_t count, far_count = 0;
    while ((count = take_batch(&stack, (1U << to->lane_count) - 1, batch)) > 0) {
        if (scratch->handed_down + HANDED_DOWN_CAPACITY - handed_down < WALK_BATCH) return false;
        uint32_t accepted_count = 0;
        for (uint32_t i = 0; i < count; i++) {
            if (cells[batch[i].cell].mass == 0) continue;
            verdict judged = judge_for_block(walk, &view, &lanes, to, batch[i]);
            accepted[accepted_count] = (interaction){batch[i].cell, judged.accepted};
            accepted_count += judged.accepted != 0;
            *handed_down = (interaction){batch[i].cell, batch[i].lanes & ~(judged.accepted | judged.opened)};
            handed_down += handed_down->lanes != 0;
            push_children(&stack, &cells[batch[i].cell], judged.opened);
        }
        for (uint32_t i = 0; i < accepted_count; i++) {
            scratch->quadrupoles[far_count] = quadrupole_of(&view, &cells[accepted[i].cell]);
            scratch->quadrupoles[far_count++].lanes = accepted[i].lanes;
        }
        if (far_count < QUADRUPOLE_CAPACITY) continue;
        expand_sources(scratch->quadrupoles, far_count, &lanes, view.softening_squared, to);
        far_count = 0;
    }
    expand_sources(scratch->quadrupoles, far_count, &lanes, view.softening_squared, to);
    to->handed_down_count = (uint32_t)(handed_down - to->handed_down);
    return true;
}
