// The SIMD wrappers with one lane, in plain C: the definition of what the others compute.
#ifndef GCORE_BASE_SIMD_SCALAR_H
#define GCORE_BASE_SIMD_SCALAR_H

#include <math.h>

#define VF_LANES 1
#define VD_LANES 1
typedef float vf;
typedef double vd;
typedef uint32_t vi;
typedef bool mf, md;

SIMD_INLINE vf vf_load(const float *p) { return *p; }
SIMD_INLINE void vf_store(float *p, vf a) { *p = a; }
SIMD_INLINE vf vf_set(float x) { return x; }
SIMD_INLINE vf vf_add(vf a, vf b) { return a + b; }
SIMD_INLINE vf vf_sub(vf a, vf b) { return a - b; }
SIMD_INLINE vf vf_mul(vf a, vf b) { return a * b; }
SIMD_INLINE vf vf_div(vf a, vf b) { return a / b; }
SIMD_INLINE vf vf_min(vf a, vf b) { return a < b ? a : b; }
SIMD_INLINE vf vf_max(vf a, vf b) { return a > b ? a : b; }
SIMD_INLINE vf vf_sqrt(vf a) { return sqrtf(a); }
SIMD_INLINE vf vf_abs(vf a) { return fabsf(a); }
SIMD_INLINE vf vf_neg(vf a) { return -a; }
SIMD_INLINE mf vf_less(vf a, vf b) { return a < b; }
SIMD_INLINE mf vf_less_equal(vf a, vf b) { return a <= b; }
SIMD_INLINE vf vf_select(mf mask, vf a, vf b) { return mask ? a : b; }
SIMD_INLINE vf vf_keep(mf mask, vf a) { return mask ? a : 0; }
SIMD_INLINE mf mf_and(mf a, mf b) { return a & b; }
SIMD_INLINE mf mf_and_not(mf a, mf b) { return a & !b; }
SIMD_INLINE uint32_t mf_bits(mf mask) { return mask; }

SIMD_INLINE vd vd_load(const double *p) { return *p; }
SIMD_INLINE void vd_store(double *p, vd a) { *p = a; }
SIMD_INLINE vd vd_set(double x) { return x; }
SIMD_INLINE vd vd_add(vd a, vd b) { return a + b; }
SIMD_INLINE vd vd_sub(vd a, vd b) { return a - b; }
SIMD_INLINE vd vd_mul(vd a, vd b) { return a * b; }
SIMD_INLINE vd vd_div(vd a, vd b) { return a / b; }
SIMD_INLINE vd vd_sqrt(vd a) { return sqrt(a); }
SIMD_INLINE vd vd_abs(vd a) { return fabs(a); }
SIMD_INLINE md vd_less(vd a, vd b) { return a < b; }
SIMD_INLINE md vd_less_equal(vd a, vd b) { return a <= b; }
SIMD_INLINE md vd_equal(vd a, vd b) { return a == b; }
SIMD_INLINE vd vd_keep(md mask, vd a) { return mask ? a : 0; }
SIMD_INLINE md md_and(md a, md b) { return a & b; }
SIMD_INLINE uint32_t md_bits(md mask) { return mask; }

SIMD_INLINE vi vi_load(const uint32_t *p) { return *p; }
SIMD_INLINE void vi_store(uint32_t *p, vi a) { *p = a; }
SIMD_INLINE vi vi_set(uint32_t x) { return x; }
SIMD_INLINE vi vi_add(vi a, vi b) { return a + b; }
SIMD_INLINE vi vi_sub(vi a, vi b) { return a - b; }
SIMD_INLINE vi vi_and(vi a, vi b) { return a & b; }
SIMD_INLINE vi vi_or(vi a, vi b) { return a | b; }
SIMD_INLINE vi vi_xor(vi a, vi b) { return a ^ b; }
SIMD_INLINE vi vi_shift_left(vi a, int n) { return a << n; }
SIMD_INLINE vi vi_shift_right(vi a, int n) { return a >> n; }
SIMD_INLINE mf vi_equal(vi a, vi b) { return a == b; }
SIMD_INLINE mf vi_less(vi a, vi b) { return (int32_t)a < (int32_t)b; }
SIMD_INLINE vi vi_select(mf mask, vi a, vi b) { return mask ? a : b; }
SIMD_INLINE vi vi_bits_of(vf a) { return bits_of_float(a); }
SIMD_INLINE vf vf_from_bits(vi a) { return float_from_bits(a); }
SIMD_INLINE vf vf_from_int(vi a) { return (float)(int32_t)a; }
SIMD_INLINE vi vi_truncate(vf a) { return (vi)(int32_t)a; }
SIMD_INLINE vi vi_mul(vi a, vi b) { return a * b; }

// Adding 1.5 * 2^52 leaves the rounded number in a double's lowest bits, with no call to libm.
SIMD_INLINE vi vi_round(vf a) { return (vi)bits_of_double((double)a + 0x1.8p52); }

SIMD_INLINE void vf_store_rows(void *p, size_t stride, vf a, vf b, vf c, vf d) {
    (void)stride;
    const float row[4] = {a, b, c, d};
    memcpy(p, row, sizeof row);
}

#endif
