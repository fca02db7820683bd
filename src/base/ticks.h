// Time as a whole number of ticks, so that sums of frame times are exact.
#ifndef GCORE_BASE_TICKS_H
#define GCORE_BASE_TICKS_H

#include "bytes.h"
#include <gamecore/base.h>

// A deadline this close counts as reached: a microsecond absorbs frame times that came through a float.
#define GRACE_TICKS 706

// The nearest tick, for 0 to 4e9 seconds. It is worked out in integers, so the floating-point mode does not matter.
static inline uint64_t ticks_from_seconds(double seconds) {
    const uint64_t odd_factor = GCORE_TICKS_PER_SECOND >> 9;
    uint64_t bits = bits_of_double(seconds);
    uint64_t significand = (bits & ((UINT64_C(1) << 52) - 1)) | UINT64_C(1) << 52;
    // significand * odd_factor has 74 bits; dropping its lowest 11 cannot change a rounding at bit 12 or above.
    uint64_t product = (significand >> 11) * odd_factor + (((significand & 0x7FF) * odd_factor) >> 11);
    uint32_t shift = 1075 - 9 - 11 - (uint32_t)(bits >> 52 & 0x7FF);
    return shift > 63 ? 0 : ((product >> (shift - 1)) + 1) >> 1;
}

// Rounds, so it needs the default floating-point mode.
static inline double seconds_from_ticks(uint64_t ticks) { return (double)ticks / GCORE_TICKS_PER_SECOND; }

#endif
