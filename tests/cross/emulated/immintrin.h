// Stands in for the compiler's header, so that the AVX-512 kernels run as plain C (SIMDe) on a CPU that lacks it.
#ifndef TESTS_EMULATED_IMMINTRIN_H
#define TESTS_EMULATED_IMMINTRIN_H
#pragma GCC system_header

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#endif
