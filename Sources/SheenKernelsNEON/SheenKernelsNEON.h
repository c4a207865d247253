// The NEON instructions that the kernels use. Swift imports none that is a macro, and cannot pass an immediate.
#pragma once

#include <arm_neon.h>

#define SHEEN_INLINE static inline __attribute__((always_inline))

SHEEN_INLINE uint8x8x4_t sheen_vld4(const void *source) { return vld4_u8(source); }
SHEEN_INLINE uint8x16x4_t sheen_vld4q(const void *source) { return vld4q_u8(source); }
SHEEN_INLINE void sheen_vst4(void *target, uint8x8x4_t value) { vst4_u8(target, value); }

SHEEN_INLINE uint8x8_t sheen_vdup(unsigned char value) { return vdup_n_u8(value); }
SHEEN_INLINE uint8x8_t sheen_vmvn(uint8x8_t a) { return vmvn_u8(a); }
SHEEN_INLINE uint8x8_t sheen_vand(uint8x8_t a, uint8x8_t b) { return vand_u8(a, b); }
SHEEN_INLINE uint8x8_t sheen_vclt(uint8x8_t a, uint8x8_t b) { return vclt_u8(a, b); }
SHEEN_INLINE uint8x8_t sheen_vbsl(uint8x8_t mask, uint8x8_t a, uint8x8_t b) { return vbsl_u8(mask, a, b); }

SHEEN_INLINE uint16x8_t sheen_vmull(uint8x8_t a, uint8x8_t b) { return vmull_u8(a, b); }
SHEEN_INLINE uint16x8_t sheen_vmlal(uint16x8_t sum, uint8x8_t a, uint8x8_t b) { return vmlal_u8(sum, a, b); }
SHEEN_INLINE uint16x8_t sheen_vshll_8(uint8x8_t a) { return vshll_n_u8(a, 8); }
SHEEN_INLINE uint16x8_t sheen_vrsra_8(uint16x8_t sum, uint16x8_t a) { return vrsraq_n_u16(sum, a, 8); }
SHEEN_INLINE uint8x8_t sheen_vrshrn_8(uint16x8_t a) { return vrshrn_n_u16(a, 8); }
SHEEN_INLINE uint8x8_t sheen_vraddhn(uint16x8_t a, uint16x8_t b) { return vraddhn_u16(a, b); }

// The rest take a whole register as four words, whatever lanes the instruction sees in it.

SHEEN_INLINE uint32x4_t sheen_vsri16_5(uint32x4_t a, uint32x4_t b) {
    return (uint32x4_t)vsriq_n_u16((uint16x8_t)a, (uint16x8_t)b, 5);
}
SHEEN_INLINE uint32x4_t sheen_vsri16_11(uint32x4_t a, uint32x4_t b) {
    return (uint32x4_t)vsriq_n_u16((uint16x8_t)a, (uint16x8_t)b, 11);
}
SHEEN_INLINE uint32x4_t sheen_vsri32_8(uint32x4_t a, uint32x4_t b) { return vsriq_n_u32(a, b, 8); }
SHEEN_INLINE uint32x4_t sheen_vsri32_16(uint32x4_t a, uint32x4_t b) { return vsriq_n_u32(a, b, 16); }
SHEEN_INLINE uint32x4_t sheen_vsri32_24(uint32x4_t a, uint32x4_t b) { return vsriq_n_u32(a, b, 24); }
SHEEN_INLINE uint32x4_t sheen_vqrdmulhq(uint32x4_t a, uint32x4_t b) {
    return (uint32x4_t)vqrdmulhq_s16((int16x8_t)a, (int16x8_t)b);
}
#ifdef __aarch64__
SHEEN_INLINE uint32x4_t sheen_vqtbl2q(uint32x4_t low, uint32x4_t high, uint32x4_t indices) {
    return (uint32x4_t)vqtbl2q_u8((uint8x16x2_t){{(uint8x16_t)low, (uint8x16_t)high}}, (uint8x16_t)indices);
}
#endif
SHEEN_INLINE uint32x4x2_t sheen_vzip32(uint32x4_t a, uint32x4_t b) { return vzipq_u32(a, b); }

// Two registers as one vector. Taken apart lane by lane in Swift, they are not always put back together.
typedef unsigned int sheen_uint32x8_t __attribute__((ext_vector_type(8)));

SHEEN_INLINE uint32x4_t sheen_low_half(sheen_uint32x8_t a) { return a.lo; }
SHEEN_INLINE uint32x4_t sheen_high_half(sheen_uint32x8_t a) { return a.hi; }
SHEEN_INLINE sheen_uint32x8_t sheen_join(uint32x4_t low, uint32x4_t high) {
    return __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
}
