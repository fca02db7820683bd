// A handle is a slot's index and that slot's generation, together below 2^53.
#ifndef GCORE_BASE_HANDLE_H
#define GCORE_BASE_HANDLE_H

#include "compiler.h"
#include <gamecore/base.h>

#define HANDLE_INDEX_BITS 26
#define HANDLE_MAX_SLOTS (UINT32_C(1) << HANDLE_INDEX_BITS)
// A generation is odd while its slot is live, so no handle is 0. A slot that reaches this one is never used again.
#define RETIRED_GENERATION ((UINT32_C(1) << 27) - 2)

static inline gcore_handle make_handle(uint32_t index, uint32_t generation) {
    return (gcore_handle)generation << HANDLE_INDEX_BITS | index;
}

static inline uint32_t handle_index(gcore_handle handle) { return (uint32_t)handle & (HANDLE_MAX_SLOTS - 1); }

// Whether `handle` names what lives in a slot that is now at `generation`. Any number is safe to ask about.
static inline bool handle_matches(gcore_handle handle, uint32_t generation) {
    return handle >> HANDLE_INDEX_BITS == generation && (generation & 1) != 0;
}

#endif
