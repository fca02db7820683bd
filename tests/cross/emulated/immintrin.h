// Stands in for the compiler's header, so that the AVX-512 kernels run as plain C (SIMDe) on a CPU that lacks it.
#ifndef TESTS_EMULATED_IMMINTRIN_H
#define TESTS_EMULATED_IMMINTRIN_H
#pragma GCC system_header

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

// What SIMDe 0.7 lacks.
#define __mmask8 simde__mmask8
#define __mmask16 simde__mmask16
#define IN_QUARTERS(convert, to, from, value)                                                                          \
    ({                                                                                                                 \
        union {                                                                                                        \
            simde__m512##from whole;                                                                                   \
            __m128##from quarters[4];                                                                                  \
        } in = {value};                                                                                                \
        union {                                                                                                        \
            simde__m512##to whole;                                                                                     \
            __m128##to quarters[4];                                                                                    \
        } out;                                                                                                         \
        for (int i = 0; i < 4; i++) out.quarters[i] = convert(in.quarters[i]);                                         \
        out.whole;                                                                                                     \
    })
#ifndef _mm512_cvtepi32_ps
#define _mm512_cvtepi32_ps(a) IN_QUARTERS(_mm_cvtepi32_ps, , i, a)
#endif
#ifndef _mm512_cvtps_epi32
#define _mm512_cvtps_epi32(a) IN_QUARTERS(_mm_cvtps_epi32, i, , a)
#endif
#ifndef _mm512_cvttps_epi32
#define _mm512_cvttps_epi32(a) IN_QUARTERS(_mm_cvttps_epi32, i, , a)
#endif

#endif
