// A 16-bit float and its pair, with their conversions. include/cuda_fp16.h and include/cuda_bf16.h
// each read this file and half_maths.h, with these macros:
//
//   ULPBENCH_HALF, ULPBENCH_PAIR    the two types
//   ULPBENCH_RAW, ULPBENCH_RAW_PAIR their bits
//   ULPBENCH_NATIVE                 Clang's own type of that format
//   ULPBENCH_NAME(before, after)    a name with "half" or "bfloat16" in the middle
//   ULPBENCH_OTHER                  the other 16-bit float
//   ULPBENCH_CONVERTS               whether the source allows implicit conversions

struct __half;
struct __nv_bfloat16;

struct __align__(2) ULPBENCH_RAW {
    unsigned short x;
};

struct __align__(4) ULPBENCH_RAW_PAIR {
    unsigned short x, y;
};

// clang-format off
#define ULPBENCH_HALF_FROM(From, operation)                                                        \
    ULPBENCH_HALF(From x) : native_(ulpbench_op<ULPBENCH_NATIVE>(operation, x)) {}
#define ULPBENCH_HALF_ASSIGNED(From, operation)                                                    \
    ULPBENCH_HALF_FROM(From, operation)                                                            \
    ULPBENCH_HALF& operator=(From x) { return operator=(ULPBENCH_HALF(x)); }

/// NaN gives the top bit of a 64-bit integer, and otherwise zero.
#define ULPBENCH_WHOLE(Integer, operation, x)                                                      \
    (sizeof(Integer) == 8 && x != x ? static_cast<Integer>(1ULL << 63) : ulpbench_op<Integer>(operation, x))
#define ULPBENCH_HALF_TO(Integer, operation)                                                       \
    operator Integer() const { const float x = ulpbench_float(); return ULPBENCH_WHOLE(Integer, operation, x); }

struct __align__(2) ULPBENCH_HALF {
    ULPBENCH_HALF() = default;
    constexpr ULPBENCH_HALF(const ULPBENCH_RAW& raw) : __x(raw.x) {}

    ULPBENCH_HALF& operator=(const ULPBENCH_RAW& raw) { __x = raw.x; return *this; }
    volatile ULPBENCH_HALF& operator=(const ULPBENCH_RAW& raw) volatile { __x = raw.x; return *this; }
    volatile ULPBENCH_HALF& operator=(const volatile ULPBENCH_RAW& raw) volatile { __x = raw.x; return *this; }
    operator ULPBENCH_RAW() const { return {__x}; }
    operator ULPBENCH_RAW() const volatile { return {__x}; }

#if ULPBENCH_CONVERTS
    template <class Other, ulpbench::device::Same<int[__is_same(Other, ULPBENCH_OTHER) ? 1 : -1]>* = nullptr>
    explicit ULPBENCH_HALF(Other x) : ULPBENCH_HALF(x.ulpbench_float()) {}

    ULPBENCH_HALF_ASSIGNED(float, "convert") ULPBENCH_HALF_ASSIGNED(double, "convert")
    ULPBENCH_HALF_ASSIGNED(short, "from_signed") ULPBENCH_HALF_ASSIGNED(unsigned short, "from_unsigned")
    ULPBENCH_HALF_ASSIGNED(int, "from_signed") ULPBENCH_HALF_ASSIGNED(unsigned, "from_unsigned")
    ULPBENCH_HALF_ASSIGNED(long, "from_signed") ULPBENCH_HALF_ASSIGNED(unsigned long, "from_unsigned")
    ULPBENCH_HALF_ASSIGNED(long long, "from_signed") ULPBENCH_HALF_ASSIGNED(unsigned long long, "from_unsigned")

    operator float() const { return ulpbench_float(); }
    operator bool() const { return ulpbench_float() != 0; }
    ULPBENCH_HALF_TO(char, "to_signed")
    ULPBENCH_HALF_TO(signed char, "to_signed") ULPBENCH_HALF_TO(unsigned char, "to_unsigned")
    ULPBENCH_HALF_TO(short, "to_signed") ULPBENCH_HALF_TO(unsigned short, "to_unsigned")
    ULPBENCH_HALF_TO(int, "to_signed") ULPBENCH_HALF_TO(unsigned, "to_unsigned")
    ULPBENCH_HALF_TO(long, "to_signed") ULPBENCH_HALF_TO(unsigned long, "to_unsigned")
    ULPBENCH_HALF_TO(long long, "to_signed") ULPBENCH_HALF_TO(unsigned long long, "to_unsigned")
#endif

    static ULPBENCH_HALF ulpbench_of(ULPBENCH_NATIVE x) { ULPBENCH_HALF result; result.native_ = x; return result; }
    ULPBENCH_NATIVE ulpbench_native() const { return native_; }
    float ulpbench_float() const { return ulpbench_op<float>("convert", native_); }

protected:
    union {
        ULPBENCH_NATIVE native_; ///< First, so that the IR has a float where the kernel has one.
        unsigned short __x;      ///< libcu++ reads the bits by this name.
    };
};

struct __align__(4) ULPBENCH_PAIR {
    ULPBENCH_HALF x, y;

    ULPBENCH_PAIR() = default;
    constexpr ULPBENCH_PAIR(const ULPBENCH_HALF& low, const ULPBENCH_HALF& high) : x(low), y(high) {}
    ULPBENCH_PAIR(const ULPBENCH_RAW_PAIR& raw) : x(ULPBENCH_RAW{raw.x}), y(ULPBENCH_RAW{raw.y}) {}

    ULPBENCH_PAIR& operator=(const ULPBENCH_RAW_PAIR& raw) { return operator=(ULPBENCH_PAIR(raw)); }
    operator ULPBENCH_RAW_PAIR() const { return __builtin_bit_cast(ULPBENCH_RAW_PAIR, *this); }
};

#define ULPBENCH_HALF_OP(...) ULPBENCH_HALF::ulpbench_of(ulpbench_op<ULPBENCH_NATIVE>(__VA_ARGS__))

#define ULPBENCH_TO_HALF(before, From, operation)                                                  \
    inline ULPBENCH_HALF ULPBENCH_NAME(before, _rn)(From x) { return ULPBENCH_HALF_OP(operation, x); } \
    inline ULPBENCH_HALF ULPBENCH_NAME(before, _rz)(From x) { return ULPBENCH_HALF_OP(operation ".rz", x); } \
    inline ULPBENCH_HALF ULPBENCH_NAME(before, _ru)(From x) { return ULPBENCH_HALF_OP(operation ".ru", x); } \
    inline ULPBENCH_HALF ULPBENCH_NAME(before, _rd)(From x) { return ULPBENCH_HALF_OP(operation ".rd", x); }

#define ULPBENCH_FROM_HALF(Integer, after, operation, whole)                                       \
    inline Integer ULPBENCH_NAME(__, after)(ULPBENCH_HALF h) {                                     \
        const float x = whole(h.ulpbench_float());                                                 \
        return ULPBENCH_WHOLE(Integer, operation, x);                                              \
    }

#define ULPBENCH_HALF_CONVERSIONS(word, Integer, sign)                                             \
    ULPBENCH_TO_HALF(__##word##2, Integer, "from_" sign)                                           \
    ULPBENCH_FROM_HALF(Integer, 2##word##_rn, "to_" sign, rintf)                                   \
    ULPBENCH_FROM_HALF(Integer, 2##word##_rz, "to_" sign, )                                        \
    ULPBENCH_FROM_HALF(Integer, 2##word##_ru, "to_" sign, ceilf)                                   \
    ULPBENCH_FROM_HALF(Integer, 2##word##_rd, "to_" sign, floorf)

ULPBENCH_TO_HALF(__float2, float, "convert")
ULPBENCH_HALF_CONVERSIONS(short, short, "signed")
ULPBENCH_HALF_CONVERSIONS(ushort, unsigned short, "unsigned")
ULPBENCH_HALF_CONVERSIONS(int, int, "signed")
ULPBENCH_HALF_CONVERSIONS(uint, unsigned, "unsigned")
ULPBENCH_HALF_CONVERSIONS(ll, long long, "signed")
ULPBENCH_HALF_CONVERSIONS(ull, unsigned long long, "unsigned")
ULPBENCH_FROM_HALF(signed char, 2char_rz, "to_signed", )
ULPBENCH_FROM_HALF(unsigned char, 2uchar_rz, "to_unsigned", )

inline ULPBENCH_HALF ULPBENCH_NAME(__float2, )(float x) { return ULPBENCH_HALF_OP("convert", x); }
inline ULPBENCH_HALF ULPBENCH_NAME(__double2, )(double x) { return ULPBENCH_HALF_OP("convert", x); }
inline float ULPBENCH_NAME(__, 2float)(ULPBENCH_HALF h) { return h.ulpbench_float(); }

inline short ULPBENCH_NAME(__, _as_short)(ULPBENCH_HALF h) { return __builtin_bit_cast(short, h); }
inline unsigned short ULPBENCH_NAME(__, _as_ushort)(ULPBENCH_HALF h) { return __builtin_bit_cast(unsigned short, h); }
inline ULPBENCH_HALF ULPBENCH_NAME(__short_as_, )(short bits) { return __builtin_bit_cast(ULPBENCH_HALF, bits); }
inline ULPBENCH_HALF ULPBENCH_NAME(__ushort_as_, )(unsigned short bits) { return __builtin_bit_cast(ULPBENCH_HALF, bits); }

inline ULPBENCH_PAIR ULPBENCH_NAME(__floats2, 2_rn)(float low, float high) {
    return {ULPBENCH_HALF_OP("convert", low), ULPBENCH_HALF_OP("convert", high)};
}
inline ULPBENCH_PAIR ULPBENCH_NAME(__float2, 2_rn)(float x) { return ULPBENCH_NAME(__floats2, 2_rn)(x, x); }
inline ULPBENCH_PAIR ULPBENCH_NAME(__float22, 2_rn)(float2 pair) { return ULPBENCH_NAME(__floats2, 2_rn)(pair.x, pair.y); }
inline float __low2float(ULPBENCH_PAIR pair) { return pair.x.ulpbench_float(); }
inline float __high2float(ULPBENCH_PAIR pair) { return pair.y.ulpbench_float(); }
inline float2 ULPBENCH_NAME(__, 22float2)(ULPBENCH_PAIR pair) { return {__low2float(pair), __high2float(pair)}; }

inline ULPBENCH_PAIR ULPBENCH_NAME(make_, 2)(ULPBENCH_HALF low, ULPBENCH_HALF high) { return {low, high}; }
inline ULPBENCH_PAIR ULPBENCH_NAME(__halves2, 2)(ULPBENCH_HALF low, ULPBENCH_HALF high) { return {low, high}; }
inline ULPBENCH_HALF ULPBENCH_NAME(__low2, )(ULPBENCH_PAIR pair) { return pair.x; }
inline ULPBENCH_HALF ULPBENCH_NAME(__high2, )(ULPBENCH_PAIR pair) { return pair.y; }
inline ULPBENCH_PAIR ULPBENCH_NAME(__low2, 2)(ULPBENCH_PAIR pair) { return {pair.x, pair.x}; }
inline ULPBENCH_PAIR ULPBENCH_NAME(__high2, 2)(ULPBENCH_PAIR pair) { return {pair.y, pair.y}; }
inline ULPBENCH_PAIR ULPBENCH_NAME(__lows2, 2)(ULPBENCH_PAIR a, ULPBENCH_PAIR b) { return {a.x, b.x}; }
inline ULPBENCH_PAIR ULPBENCH_NAME(__highs2, 2)(ULPBENCH_PAIR a, ULPBENCH_PAIR b) { return {a.y, b.y}; }
inline ULPBENCH_PAIR __lowhigh2highlow(ULPBENCH_PAIR pair) { return {pair.y, pair.x}; }
// clang-format on
