// Finds the widest SIMD level that the CPU and the operating system support.
#include "cpu.h"

#if defined(SIMD_EMULATED) || BUILT_SIMD_LEVEL < GCORE_SIMD_256
uint32_t gcore_simd_level(void) { return BUILT_SIMD_LEVEL; }

#elif defined(__GNUC__) && !defined(_MSC_VER)
// The compiler's runtime asks the CPU once, at start-up; in a virtual machine each question takes microseconds.
uint32_t gcore_simd_level(void) {
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2")) return GCORE_SIMD_128;
    return __builtin_cpu_supports("avx512f") ? GCORE_SIMD_512 : GCORE_SIMD_256;
}

#else
#include <windows.h>

uint32_t gcore_simd_level(void) {
    if (!IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE)) return GCORE_SIMD_128;
    return IsProcessorFeaturePresent(PF_AVX512F_INSTRUCTIONS_AVAILABLE) ? GCORE_SIMD_512 : GCORE_SIMD_256;
}
#endif

gcore_status gcore_simd_choose(uint32_t cap, uint32_t *level) {
    REQUIRE(cap <= GCORE_SIMD_512, "simd is not a GCORE_SIMD_ constant");
    uint32_t widest = gcore_simd_level();
    *level = cap == GCORE_SIMD_BEST ? widest : min_u32(cap, widest);
    return GCORE_OK;
}
