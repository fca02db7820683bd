// The direct solver. Dynamic bodies meet once a pair, in tiles whose order is fixed by their count alone.
#include "../base/jobs.h"
#include "gravity.h"

enum {
    // Up to this many bodies, visiting each pair twice costs less than gathering partial sums.
    MOST_ONE_WAY = 24,
    PAIRS_PER_TASK = 65536,
};

typedef struct one_way_job {
    const nbody_kernels *kernels;
    source_set from;
    const force_pass *pass;
    row_range targets;
    uint32_t task_size;
} one_way_job;

static void pull_slice(uint32_t index, void *context) {
    const one_way_job *job = context;
    uint32_t first = job->targets.first + index * job->task_size;
    job->kernels->pull(&job->from, vectors_from(job->pass->position, first),
                       min_u32(job->task_size, job->targets.end - first), job->pass->factor,
                       vectors_from(job->pass->out, first));
}

// Rows [0, source_end) pull the targets.
static void pull_one_way(const gravity *solver, const force_pass *pass, uint32_t source_end, row_range targets) {
    if (source_end == 0 || targets.first == targets.end) return;
    one_way_job job = {.kernels = solver->kernels,
                       .from = {pass->position, pass->mass, source_end, solver->softening_squared},
                       .pass = pass,
                       .targets = targets,
                       .task_size = (uint32_t)align_up(PAIRS_PER_TASK / source_end + 1, ROW_GROUP)};
    uint32_t tasks = task_count(targets.end - targets.first, job.task_size);
    if (tasks == 1)
        pull_slice(0, &job);
    else
        gcore_jobs_run(&solver->desc->jobs, pull_slice, &job, tasks);
}

typedef struct tiled_job {
    const nbody_kernels *kernels;
    source_set bodies;
    vectors sums;
    uint32_t tile_count, round;
} tiled_job;

static row_range tile_rows(const tiled_job *job, uint32_t tile) {
    return (row_range){tile * TILE, min_u32(tile * TILE + TILE, job->bodies.count)};
}

// Each row group meets the groups before it both ways, and itself one way.
static void pull_within_tile(uint32_t tile, void *context) {
    const tiled_job *job = context;
    row_range all = tile_rows(job, tile);
    for (uint32_t first = all.first; first < all.end; first += ROW_GROUP) {
        uint32_t count = min_u32(ROW_GROUP, all.end - first);
        source_set group = {vectors_from(job->bodies.position, first), job->bodies.mass + first, count,
                            job->bodies.softening_squared};
        job->kernels->pull(&group, group.position, count, 1, vectors_from(job->sums, first));
        if (first > all.first)
            job->kernels->pull_both_ways(&job->bodies, (row_range){first, first + count}, (row_range){all.first, first},
                                         job->sums);
    }
}

// A round-robin tournament by the circle method: no tile plays twice in a round, so its tasks share no rows.
static uint32_t round_count(uint32_t tile_count) { return (tile_count - 1) | 1; }

static void pull_between_tiles(uint32_t match, void *context) {
    const tiled_job *job = context;
    uint32_t circle = round_count(job->tile_count);
    // The tile that the circle leaves over plays the one outside it, if the count is even.
    uint32_t distance = match + 1 > circle / 2 ? 0 : match + 1;
    uint32_t one = (job->round + distance) % circle;
    uint32_t other = distance == 0 ? circle : (job->round + circle - distance) % circle;
    job->kernels->pull_both_ways(&job->bodies, tile_rows(job, max_u32(one, other)), tile_rows(job, min_u32(one, other)),
                                 job->sums);
}

static gcore_status pull_both_ways(gravity *solver, const force_pass *pass) {
    uint32_t first = pass->first_target, count = pass->source_end - first;
    TRY(gcore_nbody_reserve_columns(&solver->sums, &solver->desc->allocator, 3, count));
    tiled_job job = {
        .kernels = solver->kernels,
        .bodies = {vectors_from(pass->position, first), pass->mass + first, count, solver->softening_squared},
        .sums = vectors_of(&solver->sums, 0),
        .tile_count = task_count(count, TILE)};
    clear_vectors(job.sums, count);
    gcore_jobs_run(&solver->desc->jobs, pull_within_tile, &job, job.tile_count);
    for (; job.tile_count > 1 && job.round < round_count(job.tile_count); job.round++)
        gcore_jobs_run(&solver->desc->jobs, pull_between_tiles, &job, job.tile_count / 2);
    for (int axis = 0; axis < 3; axis++) {
        double *out = pass->out.axis[axis] + first;
        solver->kernels->drift(out, out, job.sums.axis[axis], pass->factor, count);
    }
    return GCORE_OK;
}

gcore_status gcore_nbody_sum_directly(gravity *solver, const force_pass *pass) {
    if (pass->source_end - pass->first_target <= MOST_ONE_WAY) {
        pull_one_way(solver, pass, pass->source_end, (row_range){pass->first_target, pass->count});
        return GCORE_OK;
    }
    TRY(pull_both_ways(solver, pass));
    pull_one_way(solver, pass, pass->first_target, (row_range){pass->first_target, pass->source_end});
    pull_one_way(solver, pass, pass->source_end, (row_range){pass->source_end, pass->count});
    return GCORE_OK;
}
