// Reads and writes each architecture's floating-point control register.
#include "fp_mode.h"

#if defined(__SSE2__) || defined(_M_X64) || defined(_M_IX86)
#include <xmmintrin.h>
// MXCSR: denormals-are-zero, the exception masks, the rounding mode and flush-to-zero.
#define CONTROL_BITS 0xFFC0U
#define DEFAULT_CONTROL 0x1F80U
static uint64_t read_control(void) { return _mm_getcsr(); }
static void write_control(uint64_t control) { _mm_setcsr((unsigned)control); }

#elif defined(__aarch64__) && defined(__GNUC__)
// FPCR: default NaN, flush-to-zero, the rounding mode, the trap enables and the alternative handling bits.
#define CONTROL_BITS 0x03C09F07U
#define DEFAULT_CONTROL 0U
static uint64_t read_control(void) {
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    return control;
}
static void write_control(uint64_t control) { __asm__ volatile("msr fpcr, %0" : : "r"(control) : "memory"); }

#else
// WebAssembly has one mode. On other targets the host must leave the default in place.
#define CONTROL_BITS 0U
#define DEFAULT_CONTROL 0U
static uint64_t read_control(void) { return 0; }
static void write_control(uint64_t control) { (void)control; }
#endif

NEVER_INLINE fp_mode gcore_fp_mode_differences(void) { return (read_control() & CONTROL_BITS) ^ DEFAULT_CONTROL; }

NEVER_INLINE void gcore_fp_mode_toggle(fp_mode differences) { write_control(read_control() ^ differences); }
