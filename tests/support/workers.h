// A host's job system, for tests and benchmarks.
#ifndef TESTS_WORKERS_H
#define TESTS_WORKERS_H

#include <gamecore/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct workers workers;

// `thread_count` includes the calling thread. The others inherit its floating-point mode. On a target without threads
// the calling thread runs every task, in an order that depends on the count.
workers *workers_start(uint32_t thread_count);
void workers_stop(workers *crew);
gcore_jobs workers_jobs(workers *crew);

#ifdef __cplusplus
}
#endif
#endif
