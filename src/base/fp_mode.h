// Hosts turn on flush-to-zero, change the rounding or unmask exceptions; results must not depend on that.
//
//     fp_mode host = fp_mode_enter();
//     gcore_status status = step(world, fp_pin(dt));
//     fp_mode_leave(host);
//
// A compiler keeps loads and stores between the two calls, but may move arithmetic on values in registers across them.
// Pass floating-point arguments, and a floating-point result, through fp_pin.
#ifndef GCORE_BASE_FP_MODE_H
#define GCORE_BASE_FP_MODE_H

#include "compiler.h"

// The host's control bits, where they differ from the default.
typedef uint64_t fp_mode;

fp_mode gcore_fp_mode_differences(void);
void gcore_fp_mode_toggle(fp_mode differences);

static inline fp_mode fp_mode_enter(void) {
    fp_mode host = gcore_fp_mode_differences();
    if (UNLIKELY(host != 0)) gcore_fp_mode_toggle(host);
    return host;
}

static inline void fp_mode_leave(fp_mode host) {
    if (UNLIKELY(host != 0)) gcore_fp_mode_toggle(host);
}

static inline double fp_pin(double value) {
    volatile double pinned = value;
    return pinned;
}

#endif
