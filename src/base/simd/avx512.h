// The SIMD wrappers for AVX-512F.
#ifndef GCORE_BASE_SIMD_AVX512_H
#define GCORE_BASE_SIMD_AVX512_H

#include "x86_rows.h"

#define VF_LANES 16
#define VD_LANES 8
typedef __m512 vf;
typedef __m512d vd;
typedef __m512i vi;
typedef __mmask16 mf;
typedef __mmask8 md;

SIMD_INLINE vf vf_load(const float *p) { return _mm512_loadu_ps(p); }
SIMD_INLINE void vf_store(float *p, vf a) { _mm512_storeu_ps(p, a); }
SIMD_INLINE vf vf_set(float x) { return _mm512_set1_ps(x); }
SIMD_INLINE vf vf_add(vf a, vf b) { return _mm512_add_ps(a, b); }
SIMD_INLINE vf vf_sub(vf a, vf b) { return _mm512_sub_ps(a, b); }
SIMD_INLINE vf vf_mul(vf a, vf b) { return _mm512_mul_ps(a, b); }
SIMD_INLINE vf vf_div(vf a, vf b) { return _mm512_div_ps(a, b); }
SIMD_INLINE vf vf_min(vf a, vf b) { return _mm512_min_ps(a, b); }
SIMD_INLINE vf vf_max(vf a, vf b) { return _mm512_max_ps(a, b); }
SIMD_INLINE vf vf_sqrt(vf a) { return _mm512_sqrt_ps(a); }
SIMD_INLINE vf vf_abs(vf a) { return _mm512_abs_ps(a); }
SIMD_INLINE vf vf_neg(vf a) {
    return _mm512_castsi512_ps(_mm512_xor_si512(_mm512_castps_si512(a), _mm512_castps_si512(vf_set(-0.0F))));
}
SIMD_INLINE mf vf_less(vf a, vf b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
SIMD_INLINE mf vf_less_equal(vf a, vf b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
SIMD_INLINE vf vf_select(mf mask, vf a, vf b) { return _mm512_mask_blend_ps(mask, b, a); }
SIMD_INLINE vf vf_keep(mf mask, vf a) { return _mm512_maskz_mov_ps(mask, a); }
SIMD_INLINE mf mf_and(mf a, mf b) { return a & b; }
SIMD_INLINE mf mf_and_not(mf a, mf b) { return (mf)(a & ~b); }
SIMD_INLINE uint32_t mf_bits(mf mask) { return mask; }

SIMD_INLINE vd vd_load(const double *p) { return _mm512_loadu_pd(p); }
SIMD_INLINE void vd_store(double *p, vd a) { _mm512_storeu_pd(p, a); }
SIMD_INLINE vd vd_set(double x) { return _mm512_set1_pd(x); }
SIMD_INLINE vd vd_add(vd a, vd b) { return _mm512_add_pd(a, b); }
SIMD_INLINE vd vd_sub(vd a, vd b) { return _mm512_sub_pd(a, b); }
SIMD_INLINE vd vd_mul(vd a, vd b) { return _mm512_mul_pd(a, b); }
SIMD_INLINE vd vd_div(vd a, vd b) { return _mm512_div_pd(a, b); }
SIMD_INLINE vd vd_sqrt(vd a) { return _mm512_sqrt_pd(a); }
SIMD_INLINE vd vd_abs(vd a) { return _mm512_abs_pd(a); }
SIMD_INLINE md vd_less(vd a, vd b) { return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ); }
SIMD_INLINE md vd_less_equal(vd a, vd b) { return _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ); }
SIMD_INLINE md vd_equal(vd a, vd b) { return _mm512_cmp_pd_mask(a, b, _CMP_EQ_OQ); }
SIMD_INLINE vd vd_keep(md mask, vd a) { return _mm512_maskz_mov_pd(mask, a); }
SIMD_INLINE md md_and(md a, md b) { return a & b; }
SIMD_INLINE uint32_t md_bits(md mask) { return mask; }

SIMD_INLINE vi vi_load(const uint32_t *p) { return _mm512_loadu_si512((const void *)p); }
SIMD_INLINE void vi_store(uint32_t *p, vi a) { _mm512_storeu_si512((void *)p, a); }
SIMD_INLINE vi vi_set(uint32_t x) { return _mm512_set1_epi32((int)x); }
SIMD_INLINE vi vi_add(vi a, vi b) { return _mm512_add_epi32(a, b); }
SIMD_INLINE vi vi_sub(vi a, vi b) { return _mm512_sub_epi32(a, b); }
SIMD_INLINE vi vi_and(vi a, vi b) { return _mm512_and_si512(a, b); }
SIMD_INLINE vi vi_or(vi a, vi b) { return _mm512_or_si512(a, b); }
SIMD_INLINE vi vi_xor(vi a, vi b) { return _mm512_xor_si512(a, b); }
SIMD_INLINE vi vi_shift_left(vi a, int n) { return _mm512_slli_epi32(a, (unsigned)n); }
SIMD_INLINE vi vi_shift_right(vi a, int n) { return _mm512_srli_epi32(a, (unsigned)n); }
SIMD_INLINE mf vi_equal(vi a, vi b) { return _mm512_cmpeq_epi32_mask(a, b); }
SIMD_INLINE mf vi_less(vi a, vi b) { return _mm512_cmpgt_epi32_mask(b, a); }
SIMD_INLINE vi vi_select(mf mask, vi a, vi b) { return _mm512_mask_blend_epi32(mask, b, a); }
SIMD_INLINE vi vi_bits_of(vf a) { return _mm512_castps_si512(a); }
SIMD_INLINE vf vf_from_bits(vi a) { return _mm512_castsi512_ps(a); }
SIMD_INLINE vf vf_from_int(vi a) { return _mm512_cvtepi32_ps(a); }
SIMD_INLINE vi vi_round(vf a) { return _mm512_cvtps_epi32(a); }
SIMD_INLINE vi vi_truncate(vf a) { return _mm512_cvttps_epi32(a); }
SIMD_INLINE vi vi_mul(vi a, vi b) { return _mm512_mullo_epi32(a, b); }

SIMD_INLINE void vf_store_rows(void *p, size_t stride, vf a, vf b, vf c, vf d) {
    vf ab_low = _mm512_unpacklo_ps(a, b), ab_high = _mm512_unpackhi_ps(a, b);
    vf cd_low = _mm512_unpacklo_ps(c, d), cd_high = _mm512_unpackhi_ps(c, d);
    vf row0 = _mm512_shuffle_ps(ab_low, cd_low, 0x44), row1 = _mm512_shuffle_ps(ab_low, cd_low, 0xEE);
    vf row2 = _mm512_shuffle_ps(ab_high, cd_high, 0x44), row3 = _mm512_shuffle_ps(ab_high, cd_high, 0xEE);
    store_four_rows(p, stride, _mm512_extractf32x4_ps(row0, 0), _mm512_extractf32x4_ps(row1, 0),
                    _mm512_extractf32x4_ps(row2, 0), _mm512_extractf32x4_ps(row3, 0));
    store_four_rows((char *)p + 4 * stride, stride, _mm512_extractf32x4_ps(row0, 1), _mm512_extractf32x4_ps(row1, 1),
                    _mm512_extractf32x4_ps(row2, 1), _mm512_extractf32x4_ps(row3, 1));
    store_four_rows((char *)p + 8 * stride, stride, _mm512_extractf32x4_ps(row0, 2), _mm512_extractf32x4_ps(row1, 2),
                    _mm512_extractf32x4_ps(row2, 2), _mm512_extractf32x4_ps(row3, 2));
    store_four_rows((char *)p + 12 * stride, stride, _mm512_extractf32x4_ps(row0, 3), _mm512_extractf32x4_ps(row1, 3),
                    _mm512_extractf32x4_ps(row2, 3), _mm512_extractf32x4_ps(row3, 3));
}

#endif
