// The transform of 2^LOG_N points in two passes over memory. Seen as a matrix, the signal has its
// columns transformed, is turned by twiddles and transposed, and has its columns transformed again.
// Each lane of a vector has a column of its own, so the butterflies need no shuffle.
#include <cstring>
#include <initializer_list>
#include <utility>

#if defined(__AVX512F__)
constexpr int vector_bytes = 64;
#elif defined(__AVX__)
constexpr int vector_bytes = 32;
#else
constexpr int vector_bytes = 16;
#endif

constexpr int n = 1 << LOG_N;
constexpr int rows = 1 << LOG_N / 2;
constexpr int columns = n / rows;
constexpr int lanes = vector_bytes / sizeof(real) < rows ? vector_bytes / sizeof(real) : rows;

typedef real Vector __attribute__((vector_size(lanes * sizeof(real))));

template <class Part>
struct Complex {
    Part re;
    Part im;
};

using Points = Complex<Vector>;

static inline Points operator+(Points a, Points b) {
    return {a.re + b.re, a.im + b.im};
}

static inline Points operator-(Points a, Points b) {
    return {a.re - b.re, a.im - b.im};
}

template <class Part>
static inline Points operator*(Points a, Complex<Part> b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

constexpr auto each_lane = std::make_integer_sequence<int, lanes>();

// The lanes of a and b in turn, and the way back.
template <int... lane>
static inline Points zip(Vector a, Vector b, std::integer_sequence<int, lane...>) {
    return {__builtin_shufflevector(a, b, (lane / 2 + lane % 2 * lanes)...),
            __builtin_shufflevector(a, b, ((lane + lanes) / 2 + lane % 2 * lanes)...)};
}

template <int... lane>
static inline Points unzip(Points p, std::integer_sequence<int, lane...>) {
    return {__builtin_shufflevector(p.re, p.im, (2 * lane)...),
            __builtin_shufflevector(p.re, p.im, (2 * lane + 1)...)};
}

static inline Points load(const real* from) {
    Vector first;
    Vector second;
    std::memcpy(&first, from, sizeof first);
    std::memcpy(&second, from + lanes, sizeof second);
    return {first, second};
}

static inline void store(real* to, Points points) {
    std::memcpy(to, &points.re, sizeof(Vector));
    std::memcpy(to + lanes, &points.im, sizeof(Vector));
}

// Zipping the two halves of a square, as often as its side has bits, transposes it.
template <int side = lanes>
[[gnu::always_inline]] static inline void transpose(Vector (&square)[lanes]) {
    if constexpr (side > 1) {
        Vector next[lanes];
#pragma GCC unroll 8
        for (int i = 0; i < lanes / 2; ++i) {
            const Points both = zip(square[i], square[i + lanes / 2], each_lane);
            next[2 * i] = both.re;
            next[2 * i + 1] = both.im;
        }
        transpose<side / 2>(next);
#pragma GCC unroll 16
        for (int i = 0; i < lanes; ++i) {
            square[i] = next[i];
        }
    }
}

// The transform of up to eight points in registers.
template <int size>
[[gnu::always_inline]] static inline void butterflies(Points (&x)[size]) {
    if constexpr (size > 1) {
        constexpr real root = 0.707106781186547524;
        Points even[size / 2];
        Points odd[size / 2];
#pragma GCC unroll 4
        for (int i = 0; i < size / 2; ++i) {
            even[i] = x[2 * i];
            odd[i] = x[2 * i + 1];
        }
        butterflies(even);
        butterflies(odd);
#pragma GCC unroll 4
        for (int k = 0; k < size / 2; ++k) {
            const int eighths = k * 8 / size;
            Points other = eighths < 2 ? odd[k] : Points{odd[k].im, -odd[k].re};
            if (eighths % 2 == 1) {
                other = {(other.re + other.im) * root, (other.im - other.re) * root};
            }
            x[k] = even[k] + other;
            x[k + size / 2] = even[k] - other;
        }
    }
}

// The twiddles in the order of their use. Like a library's plan, they are laid out once.
struct Plan {
    Complex<real> inner[columns];
    // The twiddle between the passes is the product of one for the vector and one for the lane.
    Complex<real> of_vector[rows / lanes][columns];
    Points of_lane[columns];

    explicit Plan(const real* table) {
        const auto twiddle = [table](int k) {
            const real sign = k < n / 2 ? 1 : -1;
            return Complex<real>{sign * table[k % (n / 2) * 2], sign * table[k % (n / 2) * 2 + 1]};
        };
        for (int column = 0; column < columns; ++column) {
            inner[column] = twiddle(column * rows);
            for (int row = 0; row < rows; row += lanes) {
                of_vector[row / lanes][column] = twiddle(row * column);
            }
            for (int lane = 0; lane < lanes; ++lane) {
                of_lane[column].re[lane] = twiddle(lane * column).re;
                of_lane[column].im[lane] = twiddle(lane * column).im;
            }
        }
    }
};

// GCC 12 takes some of these loops for ones without effect, and drops the calls of their functions.
#ifdef __clang__
#define OPAQUE
#else
#define OPAQUE [[gnu::noipa]]
#endif

// Transforms `size` points, which are get(first), get(first + stride)..., and gives the k-th result
// to `put`. It goes depth first, so that each part of `room` is finished while it is in the cache.
template <int size, int stride, class Get, class Put>
OPAQUE static void transform(const Plan& plan, int first, Points* room, const Get& get,
                             const Put& put) {
    constexpr int radix = size <= 8 ? size : size == 16 || size == 32 ? 4 : 8;
    constexpr int part = size / radix;
    if constexpr (part > 1) {
        for (int i = 0; i < radix; ++i) {
            Points* const own = room + i * part;
            transform<part, stride * radix>(plan, first + i * stride, own, get,
                                            [own](int k, Points value) { own[k] = value; });
        }
    }
    for (int k = 0; k < part; ++k) {
        Points x[radix];
#pragma GCC unroll 8
        for (int i = 0; i < radix; ++i) {
            x[i] = part == 1 ? get(first + i * stride)
                   : i == 0  ? room[k]
                             : room[k + i * part] * plan.inner[k * i * (columns / size)];
        }
        butterflies(x);
#pragma GCC unroll 8
        for (int i = 0; i < radix; ++i) {
            put(k + i * part, x[i]);
        }
    }
}

OPAQUE static void first_pass(const Plan& plan, int column, const real* signal, real* next) {
    Points room[rows];
    transform<rows, 1>(
        plan, 0, room,
        [=](int row) { return unzip(load(signal + 2 * (row * columns + column)), each_lane); },
        [&room](int row, Points value) { room[row] = value; });
    for (int row = 0; row < rows; row += lanes) {
        for (const auto part : {&Points::re, &Points::im}) {
            Vector square[lanes];
#pragma GCC unroll 16
            for (int i = 0; i < lanes; ++i) {
                square[i] = room[row + i].*part;
            }
            transpose(square);
            real* const to = next + 2 * (row * columns + column * lanes);
#pragma GCC unroll 16
            for (int i = 0; i < lanes; ++i) {
                std::memcpy(to + (2 * i + (part == &Points::im)) * lanes, &square[i],
                            sizeof(Vector));
            }
        }
    }
}

OPAQUE static void second_pass(const Plan& plan, int row, const real* next, real* signal) {
    Points room[columns];
    transform<columns, 1>(
        plan, 0, room,
        [&, row](int column) {
            return load(next + 2 * (row * columns + column * lanes)) *
                   (plan.of_lane[column] * plan.of_vector[row / lanes][column]);
        },
        [=](int k, Points value) {
            store(signal + 2 * (k * rows + row), zip(value.re, value.im, each_lane));
        });
}

void transform_signal(const real* twiddles, real* signal, real* next) {
    static const Plan plan(twiddles);
    // A short signal is done before it could reach the caches of other cores.
#pragma omp parallel if (LOG_N > 14)
    {
#pragma omp for schedule(static)
        for (int column = 0; column < columns; column += lanes) {
            first_pass(plan, column, signal, next);
        }
#pragma omp for schedule(static)
        for (int row = 0; row < rows; row += lanes) {
            second_pass(plan, row, next, signal);
        }
    }
}
