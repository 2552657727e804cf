// CUDA's complex numbers.
#ifndef CU_COMPLEX_H_
#define CU_COMPLEX_H_

typedef float2 cuFloatComplex;
typedef float2 cuComplex;
typedef double2 cuDoubleComplex;

// clang-format off
#define ULPBENCH_COMPLEX(Real, Complex, suffix)                                                    \
    inline Complex make_##Complex(Real x, Real y) { return {x, y}; }                               \
    inline Real cuCreal##suffix(Complex z) { return z.x; }                                         \
    inline Real cuCimag##suffix(Complex z) { return z.y; }                                         \
    inline Real cuCabs##suffix(Complex z) { return hypot(z.x, z.y); }                              \
    inline Complex cuConj##suffix(Complex z) { return {z.x, -z.y}; }                               \
    inline Complex cuCadd##suffix(Complex a, Complex b) { return {a.x + b.x, a.y + b.y}; }         \
    inline Complex cuCsub##suffix(Complex a, Complex b) { return {a.x - b.x, a.y - b.y}; }         \
    inline Complex cuCmul##suffix(Complex a, Complex b) {                                          \
        return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};                                     \
    }                                                                                              \
    inline Complex cuCfma##suffix(Complex a, Complex b, Complex c) {                               \
        return {a.x * b.x + c.x - a.y * b.y, a.x * b.y + c.y + a.y * b.x};                         \
    }                                                                                              \
    /* Scaled, so that the square of the divisor neither overflows nor vanishes. */                \
    inline Complex cuCdiv##suffix(Complex a, Complex b) {                                          \
        const Real scale = 1 / (fabs(b.x) + fabs(b.y));                                            \
        const Complex conjugate = {b.x * scale, -b.y * scale};                                     \
        const Complex product = cuCmul##suffix({a.x * scale, a.y * scale}, conjugate);             \
        const Real inverse = 1 / (conjugate.x * conjugate.x + conjugate.y * conjugate.y);          \
        return {product.x * inverse, product.y * inverse};                                         \
    }
ULPBENCH_COMPLEX(float, cuFloatComplex, f)
ULPBENCH_COMPLEX(double, cuDoubleComplex, )

inline cuComplex make_cuComplex(float x, float y) { return {x, y}; }
inline cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z) { return {z.x, z.y}; }
inline cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z) { return {float(z.x), float(z.y)}; }
// clang-format on

#endif
