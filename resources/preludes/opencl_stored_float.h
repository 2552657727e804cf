// 16-bit values in buffers, for an OpenCL device that computes in f32. They are structs, so that an
// access which was not converted is a compile error and never reads the bits as an integer.

#define ULPBENCH_FUNCTION static inline __attribute__((overloadable))

#if ULPBENCH_BF16
#define ULPBENCH_STORED(lanes) stored_bfloat##lanes

// To the engine these must be conversions, where a use of the bits would narrow the reference.
#ifdef ULPBENCH_ENGINE
ULPBENCH_FUNCTION float ulpbench_from_bits(ushort bits) {
    return __builtin_astype(bits, __bf16);
}

ULPBENCH_FUNCTION ushort ulpbench_to_bits(float value) {
    return __builtin_astype((__bf16)value, ushort);
}
#else
ULPBENCH_FUNCTION float ulpbench_from_bits(ushort bits) {
    return as_float((uint)bits << 16);
}

/// To nearest even. A NaN must not carry into infinity.
ULPBENCH_FUNCTION ushort ulpbench_to_bits(float value) {
    const uint bits = as_uint(value);
    return (bits & 0x7FFFFFFF) > 0x7F800000 ? 0x7FC0 : (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
}
#endif
#else
#define ULPBENCH_STORED(lanes) stored_half##lanes

ULPBENCH_FUNCTION float ulpbench_from_bits(ushort bits) {
    return vload_half(0, (const __private half*)&bits);
}

ULPBENCH_FUNCTION ushort ulpbench_to_bits(float value) {
    ushort bits;
    vstore_half_rte(value, 0, (__private half*)&bits);
    return bits;
}
#endif

#define ULPBENCH_UPDATE(name, symbol, Value, Stored)                                               \
    ULPBENCH_FUNCTION Value ulpbench_##name##_at(__global Stored* place, Value value) {            \
        return ulpbench_store_at(place, ulpbench_load_at(place) symbol value);                     \
    }
#define ULPBENCH_UPDATES(Value, Stored)                                                            \
    ULPBENCH_UPDATE(add, +, Value, Stored)                                                         \
    ULPBENCH_UPDATE(subtract, -, Value, Stored)                                                    \
    ULPBENCH_UPDATE(multiply, *, Value, Stored)                                                    \
    ULPBENCH_UPDATE(divide, /, Value, Stored)

typedef struct {
    ushort bits;
} ULPBENCH_STORED();

ULPBENCH_FUNCTION float ulpbench_load_at(const __global ULPBENCH_STORED() * place) {
    return ulpbench_from_bits(place->bits);
}

ULPBENCH_FUNCTION float ulpbench_load_at(__constant ULPBENCH_STORED() * place) {
    return ulpbench_from_bits(place->bits);
}

ULPBENCH_FUNCTION float ulpbench_store_at(__global ULPBENCH_STORED() * place, float value) {
    return ulpbench_from_bits(place->bits = ulpbench_to_bits(value));
}

ULPBENCH_UPDATES(float, ULPBENCH_STORED())

#define ULPBENCH_VECTOR_LOADS(N, space)                                                            \
    ULPBENCH_FUNCTION float##N ulpbench_vload##N(size_t offset, space ULPBENCH_STORED() * base) {  \
        float lanes[N];                                                                            \
        for (int lane = 0; lane < N; ++lane) {                                                     \
            lanes[lane] = ulpbench_load_at(base + N * offset + lane);                              \
        }                                                                                          \
        return vload##N(0, lanes);                                                                 \
    }                                                                                              \
    ULPBENCH_FUNCTION float##N ulpbench_load_at(space ULPBENCH_STORED(N) * place) {                \
        return ulpbench_vload##N(0, place->lanes);                                                 \
    }

#define ULPBENCH_STORED_VECTOR(N)                                                                  \
    typedef struct {                                                                               \
        ULPBENCH_STORED() lanes[N == 3 ? 4 : N];                                                   \
    } ULPBENCH_STORED(N);                                                                          \
    ULPBENCH_VECTOR_LOADS(N, const __global)                                                       \
    ULPBENCH_VECTOR_LOADS(N, __constant)                                                           \
    ULPBENCH_FUNCTION void ulpbench_vstore##N(float##N value, size_t offset,                       \
                                              __global ULPBENCH_STORED() * base) {                 \
        float lanes[N];                                                                            \
        vstore##N(value, 0, lanes);                                                                \
        for (int lane = 0; lane < N; ++lane) {                                                     \
            ulpbench_store_at(base + N * offset + lane, lanes[lane]);                              \
        }                                                                                          \
    }                                                                                              \
    ULPBENCH_FUNCTION float##N ulpbench_store_at(__global ULPBENCH_STORED(N) * place,              \
                                                 float##N value) {                                 \
        ulpbench_vstore##N(value, 0, place->lanes);                                                \
        return ulpbench_load_at(place);                                                            \
    }                                                                                              \
    ULPBENCH_UPDATES(float##N, ULPBENCH_STORED(N))
