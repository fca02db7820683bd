// Hands tasks to the host's job system, whose threads may each be in any floating-point mode.
#include "jobs.h"

#include "fp_mode.h"

gcore_status gcore_jobs_check(const gcore_jobs *jobs) {
    REQUIRE(jobs->reserved == 0 && IS_ZEROED(jobs->reserved_pointers), "the reserved fields of jobs must be zero");
    return GCORE_OK;
}

typedef struct bound_task {
    gcore_task_fn *task;
    void *context;
} bound_task;

static void run_in_default_mode(uint32_t index, void *context) {
    const bound_task *bound = context;
    fp_mode host = fp_mode_enter();
    bound->task(index, bound->context);
    fp_mode_leave(host);
}

void gcore_jobs_run(const gcore_jobs *jobs, gcore_task_fn *task, void *context, uint32_t count) {
    if (jobs->run != NULL && count > 1) {
        bound_task bound = {task, context};
        jobs->run(run_in_default_mode, &bound, count, jobs->user);
        return;
    }
    fp_mode host = fp_mode_enter();
    for (uint32_t index = 0; index < count; index++) task(index, context);
    fp_mode_leave(host);
}
