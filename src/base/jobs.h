// Hands tasks to the host's job system.
#ifndef GCORE_BASE_JOBS_H
#define GCORE_BASE_JOBS_H

#include "error.h"

gcore_status gcore_jobs_check(const gcore_jobs *jobs);

// Runs task(0 .. count - 1, context), each in the default floating-point mode. With no job system, or one task, they
// run in order on this thread. A task must not allocate, and its errors are recorded on its own thread.
void gcore_jobs_run(const gcore_jobs *jobs, gcore_task_fn *task, void *context, uint32_t count);

// How many tasks can run at once.
static inline uint32_t jobs_worker_count(const gcore_jobs *jobs) {
    const uint32_t usual = 4;
    return jobs == NULL || jobs->run == NULL ? 1 : jobs->worker_count > 0 ? jobs->worker_count : usual;
}

// How many tasks of `task_size` items cover `items`.
static inline uint32_t task_count(uint32_t items, uint32_t task_size) {
    return items / task_size + (items % task_size != 0);
}

#endif
