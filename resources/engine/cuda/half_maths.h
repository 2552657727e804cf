// The arithmetic, comparisons, functions, shuffles and atomics of a 16-bit float and its pair. It
// follows half_types.h, and undefines that file's macros. It also takes ULPBENCH_HAS_OPERATORS and
// ULPBENCH_HAS_PAIR_OPERATORS, which a source can turn off to define its own.

#include "short_fma.h"

// Operands are references, since to copy one Clang weighs every conversion against every
// constructor, which would triple the time to read this file.
// clang-format off
#define ULPBENCH_HALF_OF_1(name, pair_name, result)                                                \
    inline ULPBENCH_HALF name(const ULPBENCH_HALF& a) { return result; }                           \
    inline ULPBENCH_PAIR pair_name(const ULPBENCH_PAIR& a) { return {name(a.x), name(a.y)}; }
#define ULPBENCH_HALF_OF_2(name, pair_name, result)                                                \
    inline ULPBENCH_HALF name(const ULPBENCH_HALF& a, const ULPBENCH_HALF& b) { return result; }   \
    inline ULPBENCH_PAIR pair_name(const ULPBENCH_PAIR& a, const ULPBENCH_PAIR& b) { return {name(a.x, b.x), name(a.y, b.y)}; }
#define ULPBENCH_HALF_OF_3(name, pair_name, result)                                                \
    inline ULPBENCH_HALF name(const ULPBENCH_HALF& a, const ULPBENCH_HALF& b, const ULPBENCH_HALF& c) { return result; } \
    inline ULPBENCH_PAIR pair_name(const ULPBENCH_PAIR& a, const ULPBENCH_PAIR& b, const ULPBENCH_PAIR& c) { \
        return {name(a.x, b.x, c.x), name(a.y, b.y, c.y)};                                         \
    }

#define ULPBENCH_HALF_NUMBER(x) ULPBENCH_HALF_OP("convert", float(x))
#define ULPBENCH_HALF_UNARY(name, pair_name, operation)                                            \
    ULPBENCH_HALF_OF_1(name, pair_name, ULPBENCH_HALF_OP(operation, a.ulpbench_native()))
#define ULPBENCH_HALF_BINARY(name, pair_name, operation)                                           \
    ULPBENCH_HALF_OF_2(name, pair_name, ULPBENCH_HALF_OP(operation, a.ulpbench_native(), b.ulpbench_native()))
#define ULPBENCH_HALF_FUNCTION(name) ULPBENCH_HALF_UNARY(h##name, h2##name, #name)
#define ULPBENCH_SATURATED(h) ULPBENCH_HALF_NUMBER(__saturatef(h.ulpbench_float()))
#define ULPBENCH_HALF_ARITHMETIC(name)                                                             \
    ULPBENCH_HALF_BINARY(__h##name, __h##name##2, #name)                                           \
    ULPBENCH_HALF_BINARY(__h##name##_rn, __h##name##2_rn, #name)                                   \
    ULPBENCH_HALF_OF_2(__h##name##_sat, __h##name##2_sat, ULPBENCH_SATURATED(__h##name(a, b)))

/// `test` is a formula of the floats `x` and `y`.
#define ULPBENCH_HALF_TEST(name, test)                                                             \
    inline bool __h##name(const ULPBENCH_HALF& a, const ULPBENCH_HALF& b) {                        \
        const float x = a.ulpbench_float(), y = b.ulpbench_float();                                \
        return test;                                                                               \
    }                                                                                              \
    inline bool __hb##name##2(const ULPBENCH_PAIR& a, const ULPBENCH_PAIR& b) {                    \
        return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                         \
    }                                                                                              \
    inline ULPBENCH_PAIR __h##name##2(const ULPBENCH_PAIR& a, const ULPBENCH_PAIR& b) {            \
        return ULPBENCH_NAME(__floats2, 2_rn)(__h##name(a.x, b.x), __h##name(a.y, b.y));           \
    }                                                                                              \
    inline unsigned __h##name##2_mask(const ULPBENCH_PAIR& a, const ULPBENCH_PAIR& b) {            \
        return __h##name(a.x, b.x) * 0xffffU | __h##name(a.y, b.y) * 0xffff0000U;                  \
    }

ULPBENCH_HALF_TEST(eq, x == y) ULPBENCH_HALF_TEST(equ, !(x < y || x > y))
ULPBENCH_HALF_TEST(ne, x < y || x > y) ULPBENCH_HALF_TEST(neu, x != y)
ULPBENCH_HALF_TEST(lt, x < y) ULPBENCH_HALF_TEST(ltu, !(x >= y))
ULPBENCH_HALF_TEST(le, x <= y) ULPBENCH_HALF_TEST(leu, !(x > y))
ULPBENCH_HALF_TEST(gt, x > y) ULPBENCH_HALF_TEST(gtu, !(x <= y))
ULPBENCH_HALF_TEST(ge, x >= y) ULPBENCH_HALF_TEST(geu, !(x < y))

inline bool __hisnan(const ULPBENCH_HALF& a) { return __hneu(a, a); }
inline ULPBENCH_PAIR __hisnan2(const ULPBENCH_PAIR& a) { return __hneu2(a, a); }
inline int __hisinf(const ULPBENCH_HALF& a) { return isinf(a.ulpbench_float()) * (a.ulpbench_float() < 0 ? -1 : 1); }

ULPBENCH_HALF_ARITHMETIC(add) ULPBENCH_HALF_ARITHMETIC(sub) ULPBENCH_HALF_ARITHMETIC(mul)
ULPBENCH_HALF_BINARY(__hdiv, __h2div, "div")
ULPBENCH_HALF_UNARY(__hneg, __hneg2, "neg") ULPBENCH_HALF_UNARY(__habs, __habs2, "fabs")
ULPBENCH_HALF_BINARY(__hmin, __hmin2, "fmin") ULPBENCH_HALF_BINARY(__hmax, __hmax2, "fmax")
ULPBENCH_HALF_OF_2(__hmin_nan, __hmin2_nan, __hisnan(a) ? a : __hisnan(b) ? b : __hmin(a, b))
ULPBENCH_HALF_OF_2(__hmax_nan, __hmax2_nan, __hisnan(a) ? a : __hisnan(b) ? b : __hmax(a, b))
ULPBENCH_HALF_OF_3(__hfma, __hfma2, ULPBENCH_HALF::ulpbench_of(ulpbench::short_fma(a.ulpbench_native(), b.ulpbench_native(), c.ulpbench_native())))
ULPBENCH_HALF_OF_3(__hfma_sat, __hfma2_sat, ULPBENCH_SATURATED(__hfma(a, b, c)))
ULPBENCH_HALF_OF_3(__hfma_relu, __hfma2_relu, __hmax_nan(__hfma(a, b, c), ULPBENCH_HALF_NUMBER(0)))

ULPBENCH_HALF_FUNCTION(sqrt) ULPBENCH_HALF_FUNCTION(rsqrt) ULPBENCH_HALF_FUNCTION(sin)
ULPBENCH_HALF_FUNCTION(cos) ULPBENCH_HALF_FUNCTION(tanh) ULPBENCH_HALF_FUNCTION(exp)
ULPBENCH_HALF_FUNCTION(exp2) ULPBENCH_HALF_FUNCTION(exp10) ULPBENCH_HALF_FUNCTION(log)
ULPBENCH_HALF_FUNCTION(log2) ULPBENCH_HALF_FUNCTION(log10) ULPBENCH_HALF_FUNCTION(ceil)
ULPBENCH_HALF_FUNCTION(floor) ULPBENCH_HALF_FUNCTION(trunc) ULPBENCH_HALF_FUNCTION(rint)
ULPBENCH_HALF_UNARY(htanh_approx, h2tanh_approx, "tanh")
ULPBENCH_HALF_OF_1(hrcp, h2rcp, __hdiv(ULPBENCH_HALF_NUMBER(1), a))

inline ULPBENCH_PAIR __hcmadd(const ULPBENCH_PAIR& a, const ULPBENCH_PAIR& b, const ULPBENCH_PAIR& c) {
    return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

// Assignments are calls, since for a plain "=" Clang weighs every pair of the type's conversions.
#define ULPBENCH_HALF_OPERATOR(Value, symbol, function)                                            \
    inline Value operator symbol(const Value& a, const Value& b) { return function(a, b); }        \
    inline Value& operator symbol##=(Value& a, const Value& b) { return a.operator=(function(a, b)); }
#define ULPBENCH_HALF_ORDER(Value, symbol, function)                                               \
    inline bool operator symbol(const Value& a, const Value& b) { return function(a, b); }
#define ULPBENCH_HALF_STEP(Value, symbol, function, one)                                           \
    inline Value& operator symbol(Value& a) { return a.operator=(function(a, one)); }              \
    inline Value operator symbol(Value& a, int) { const Value old = a; operator symbol(a); return old; }

/// `two` and `both` are the parts of the intrinsics' names that mark a pair.
#define ULPBENCH_HALF_OPERATORS(Value, two, both, one)                                             \
    ULPBENCH_HALF_OPERATOR(Value, +, __hadd##two) ULPBENCH_HALF_OPERATOR(Value, -, __hsub##two)    \
    ULPBENCH_HALF_OPERATOR(Value, *, __hmul##two) ULPBENCH_HALF_OPERATOR(Value, /, __h##two##div)  \
    ULPBENCH_HALF_ORDER(Value, ==, __h##both##eq##two) ULPBENCH_HALF_ORDER(Value, !=, __h##both##neu##two) \
    ULPBENCH_HALF_ORDER(Value, <, __h##both##lt##two) ULPBENCH_HALF_ORDER(Value, <=, __h##both##le##two) \
    ULPBENCH_HALF_ORDER(Value, >, __h##both##gt##two) ULPBENCH_HALF_ORDER(Value, >=, __h##both##ge##two) \
    ULPBENCH_HALF_STEP(Value, ++, __hadd##two, one) ULPBENCH_HALF_STEP(Value, --, __hsub##two, one) \
    inline Value operator+(const Value& a) { return a; }                                           \
    inline Value operator-(const Value& a) { return __hneg##two(a); }

#if ULPBENCH_HAS_OPERATORS
ULPBENCH_HALF_OPERATORS(ULPBENCH_HALF, , , ULPBENCH_HALF_NUMBER(1))
#endif
#if ULPBENCH_HAS_PAIR_OPERATORS
ULPBENCH_HALF_OPERATORS(ULPBENCH_PAIR, 2, b, ULPBENCH_NAME(__float2, 2_rn)(1))
#endif
// clang-format on

ULPBENCH_SHUFFLES(ULPBENCH_HALF)
ULPBENCH_SHUFFLES(ULPBENCH_PAIR)

template <class = void>
ULPBENCH_HALF atomicAdd(ULPBENCH_HALF* place, ULPBENCH_HALF value) {
    const ULPBENCH_HALF old = ulpbench::device::atomic_read(place);
    place->operator=(__hadd(old, value));
    return old;
}

template <class = void>
ULPBENCH_PAIR atomicAdd(ULPBENCH_PAIR* place, ULPBENCH_PAIR value) {
    return {atomicAdd(&place->x, value.x), atomicAdd(&place->y, value.y)};
}

#undef ULPBENCH_HALF
#undef ULPBENCH_PAIR
#undef ULPBENCH_RAW
#undef ULPBENCH_RAW_PAIR
#undef ULPBENCH_NATIVE
#undef ULPBENCH_NAME
#undef ULPBENCH_OTHER
#undef ULPBENCH_CONVERTS
#undef ULPBENCH_HAS_OPERATORS
#undef ULPBENCH_HAS_PAIR_OPERATORS
