// Interleaves the columns of a sheet into the caller's instances, or folds them into a box.

// Adds the attributes that the chosen ones are worked out from.
static inline uint32_t with_sources(uint32_t wanted, const scenery *scene, const write_plan *plan) {
    if (wanted & ATTRIBUTE_DEPTH) wanted |= is_by_age(plan->view) ? GCORE_ATTRIBUTE_AGE : GCORE_ATTRIBUTE_POSITION;
    if (wanted & GCORE_ATTRIBUTE_ORIENTATION) wanted |= GCORE_ATTRIBUTE_VELOCITY | GCORE_ATTRIBUTE_ANGLE;
    if (wanted & (GCORE_ATTRIBUTE_SIZE | GCORE_ATTRIBUTE_COLOR | GCORE_ATTRIBUTE_FRAME)) wanted |= GCORE_ATTRIBUTE_LIFE;
    if (scene->swirls || (wanted & GCORE_ATTRIBUTE_ANGLE)) wanted |= GCORE_ATTRIBUTE_AGE;
    return wanted;
}

SIMD_FUNCTION void fill_sheet(sheet *page, const storage *store, const scenery *scene, const write_plan *plan) {
    uint32_t wanted = with_sources(plan->attributes, scene, plan);
    if (wanted & GCORE_ATTRIBUTE_LIFE)
        fill_ages(page, store, scene, true);
    else if (wanted & GCORE_ATTRIBUTE_AGE)
        fill_ages(page, store, scene, false);
    if (scene->swirls && (wanted & (GCORE_ATTRIBUTE_POSITION | GCORE_ATTRIBUTE_VELOCITY)))
        fill_swirl(page, store, scene);
    if (wanted & GCORE_ATTRIBUTE_POSITION) fill_positions(page, store, scene);
    if (wanted & GCORE_ATTRIBUTE_VELOCITY) fill_velocities(page, store, scene);
    if (wanted & GCORE_ATTRIBUTE_SIZE) fill_sizes(page, store, scene);
    if (wanted & GCORE_ATTRIBUTE_COLOR) fill_colors(page, store, scene, plan->float_color);
    if (wanted & GCORE_ATTRIBUTE_FRAME) fill_frames(page, store, scene);
    if (wanted & GCORE_ATTRIBUTE_TAG) fill_tags(page, store);
    if (wanted & GCORE_ATTRIBUTE_ANGLE) fill_angles(page, store);
    if (wanted & GCORE_ATTRIBUTE_ORIENTATION) fill_orientations(page, store, scene, plan);
    if (wanted & ATTRIBUTE_DEPTH) fill_depths(page, plan->view);
}

static inline void copy_word(uint8_t *to, const float *from) { memcpy(to, from, sizeof *from); }

static inline void store_instance(const sheet *page, uint32_t row, const write_plan *plan, uint8_t *instance) {
    for (uint32_t i = 0; i < plan->quad_count; i++)
        for (size_t word = 0; word < 4; word++)
            copy_word(instance + plan->quads[i].offset + word * sizeof(float),
                      page->columns[plan->quads[i].columns[word]] + row);
    for (uint32_t i = 0; i < plan->single_count; i++)
        copy_word(instance + plan->singles[i].offset, page->columns[plan->singles[i].column] + row);
}

// Returns how many rows it stored. Each store of four words leaves a word that the next instance overwrites, so the
// last instance is not among them.
SIMD_INLINE uint32_t store_bare_positions(const sheet *page, uint8_t *instances) {
    const size_t stride = 3 * sizeof(float);
    uint32_t count = (page->count - 1) / VF_LANES * VF_LANES;
    for (uint32_t row = 0; row < count; row += VF_LANES) {
        triple position = LOAD3(page->columns + COLUMN_POSITION, row);
        vf_store_rows(instances + row * stride, stride, position.x, position.y, position.z, position.z);
    }
    return count;
}

// Returns how many rows it stored.
SIMD_INLINE uint32_t store_whole_vectors(const sheet *page, const write_plan *plan, uint8_t *instances) {
    const size_t stride = plan->stride;
    const uint32_t count = page->count / VF_LANES * VF_LANES;
    for (uint32_t i = 0; i < plan->quad_count; i++) {
        const uint8_t *columns = plan->quads[i].columns;
        const float *a = page->columns[columns[0]], *b = page->columns[columns[1]];
        const float *c = page->columns[columns[2]], *d = page->columns[columns[3]];
        uint8_t *to = instances + plan->quads[i].offset;
        for (uint32_t row = 0; row < count; row += VF_LANES)
            vf_store_rows(to + row * stride, stride, vf_load(a + row), vf_load(b + row), vf_load(c + row),
                          vf_load(d + row));
    }
    for (uint32_t i = 0; i < plan->single_count; i++) {
        const float *from = page->columns[plan->singles[i].column];
        uint8_t *to = instances + plan->singles[i].offset;
        for (uint32_t row = 0; row < count; row += VF_LANES)
            for (uint32_t lane = 0; lane < VF_LANES; lane++) copy_word(to + (row + lane) * stride, from + row + lane);
    }
    return count;
}

SIMD_FUNCTION void write_instances(const storage *store, span range, const scenery *scene, const write_plan *plan,
                                   uint32_t first) {
    sheet page;
    for (size_t output = first; range.count > 0; output += page.count) {
        take_sheet(store, &range, &page);
        fill_sheet(&page, store, scene, plan);
        uint32_t row = 0;
        if (plan->ranks == NULL) {
            uint8_t *instances = plan->instances + output * plan->stride;
            row = plan->bare_positions ? store_bare_positions(&page, instances)
                                       : store_whole_vectors(&page, plan, instances);
        }
        for (; row < page.count; row++) {
            size_t rank = plan->ranks != NULL ? plan->ranks[output + row] : output + row;
            if (rank < plan->capacity) store_instance(&page, row, plan, plan->instances + rank * plan->stride);
        }
    }
}

SIMD_FUNCTION void enclose(const storage *store, span range, const scenery *scene, float reach, box *bounds) {
    static const write_plan POINTS = {.attributes = GCORE_ATTRIBUTE_POSITION};
    static const write_plan BALLS = {.attributes = GCORE_ATTRIBUTE_POSITION | GCORE_ATTRIBUTE_SIZE};
    vf low[3], high[3];
    for (int axis = 0; axis < 3; axis++) low[axis] = vf_set(INFINITY), high[axis] = vf_set(-INFINITY);
    sheet page;
    while (range.count > 0) {
        take_sheet(store, &range, &page);
        fill_sheet(&page, store, scene, reach > 0 ? &BALLS : &POINTS);
        FOR_ROWS(&page, row) {
            // A margin of minus infinity keeps the lanes past the last particle out of the box.
            mf present = vi_less(vi_add(vi_load(LANE_NUMBERS), vi_set(row)), vi_set(page.count));
            vf margin = reach > 0 ? scaled(vf_load(page.columns[COLUMN_SIZE] + row), reach) : vf_set(0);
            margin = vf_select(present, margin, vf_set(-INFINITY));
            for (int axis = 0; axis < 3; axis++) {
                vf position = vf_load(page.columns[COLUMN_POSITION + axis] + row);
                low[axis] = vf_min(vf_sub(position, margin), low[axis]);
                high[axis] = vf_max(vf_add(position, margin), high[axis]);
            }
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        float lows[VF_LANES], highs[VF_LANES];
        vf_store(lows, low[axis]);
        vf_store(highs, high[axis]);
        for (uint32_t lane = 0; lane < VF_LANES; lane++) grow_box(bounds, axis, lows[lane], highs[lane]);
    }
}
