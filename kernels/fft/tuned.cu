// Stockham's transform of 2^LOG_N points in two or three passes over memory. Seen as a matrix, the
// signal has one short transform in each column. A block takes WIDTH neighbouring columns, so that
// it reads and writes whole sectors. A thread holds HELD points and does the rounds of butterflies
// among those in registers; between two rounds the points change threads through shared memory.
struct alignas(2 * sizeof(real)) Complex {
    real re;
    real im;
};

__device__ inline Complex operator+(Complex a, Complex b) {
    return {a.re + b.re, a.im + b.im};
}

__device__ inline Complex operator-(Complex a, Complex b) {
    return {a.re - b.re, a.im - b.im};
}

__device__ inline Complex operator*(Complex a, Complex b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

constexpr int n = 1 << LOG_N;

// a times exp(-2 pi j k / 16), for a k under 8 that the compiler knows.
__device__ inline Complex turned(Complex a, int k) {
    constexpr real cosines[] = {1, 0.923879532511286756, 0.707106781186547524,
                                0.382683432365089772};
    const Complex quarter = k < 4 ? a : Complex{a.im, -a.re};
    return k % 4 == 0 ? quarter : quarter * Complex{cosines[k % 4], -cosines[4 - k % 4]};
}

// The transform of a few points in registers.
template <int size>
__device__ void butterflies(Complex (&x)[size]) {
    if constexpr (size > 1) {
        Complex even[size / 2];
        Complex odd[size / 2];
#pragma unroll
        for (int i = 0; i < size / 2; ++i) {
            even[i] = x[2 * i];
            odd[i] = x[2 * i + 1];
        }
        butterflies(even);
        butterflies(odd);
#pragma unroll
        for (int k = 0; k < size / 2; ++k) {
            const Complex other = turned(odd[k], k * 16 / size);
            x[k] = even[k] + other;
            x[k + size / 2] = even[k] - other;
        }
    }
}

// exp(2 pi j turns). Computing it is faster than fetching it, and `turns` is exact.
__device__ inline void twiddle(float turns, float& re, float& im) {
    sincospif(2 * turns, &im, &re);
}

__device__ inline void twiddle(double turns, double& re, double& im) {
    sincospi(2 * turns, &im, &re);
}

// One pass joins `size` transforms of length `done` into one.
template <int done, int size>
struct Pass {
    static constexpr int team = size / HELD; // threads in a column
    static constexpr int columns = n / size;
    // The gaps put the points that a warp moves together into different banks.
    static constexpr int banks = 128 / sizeof(Complex);
    static constexpr int pitch =
        (size + team + banks - 1) / banks * banks + (WIDTH < banks ? banks / WIDTH : 1);

    int column = threadIdx.x % WIDTH; // of the block's
    int member = threadIdx.x / WIDTH; // it holds the points member + i * team
    Complex x[HELD];

    __device__ Complex& shared(int point) const {
        extern __shared__ Complex exchange[];
        return exchange[column * pitch + point + point / HELD];
    }

    // `inner` is the length that earlier rounds have reached within the column.
    template <int inner>
    __device__ void rounds() {
        constexpr int radix = size / inner < HELD ? size / inner : HELD;
        constexpr int sets = HELD / radix;
#pragma unroll
        for (int set = 0; set < sets; ++set) {
            const int k =
                (blockIdx.x * WIDTH + column) % done + done * ((member + set * team) % inner);
            Complex y[radix];
            Complex w[radix]; // the powers of one twiddle, of which two are computed outright
#pragma unroll
            for (int i = 0; i < radix; ++i) {
                y[i] = x[set + i * sets];
                if (done * inner == 1 || i == 0) {
                    continue;
                }
                if (i == 1 || i == 4) {
                    twiddle(k * i * (real(-1) / (done * inner * radix)), w[i].re, w[i].im);
                } else {
                    const int part = (i & -i) == i ? i / 2 : i & -i;
                    w[i] = w[part] * w[i - part];
                }
                y[i] = y[i] * w[i];
            }
            butterflies(y);
#pragma unroll
            for (int i = 0; i < radix; ++i) {
                x[set + i * sets] = y[i];
            }
        }
        if constexpr (inner * radix < size) {
            if (inner > 1) {
                __syncthreads();
            }
#pragma unroll
            for (int i = 0; i < HELD; ++i) {
                shared(member / inner * inner * HELD + member % inner + i * inner) = x[i];
            }
            __syncthreads();
            // The first pass writes its columns as rows, so neighbours now go along a column.
            if (done == 1) {
                column = threadIdx.x / team;
                member = threadIdx.x % team;
            }
#pragma unroll
            for (int i = 0; i < HELD; ++i) {
                x[i] = shared(member + i * team);
            }
            rounds<inner * radix>();
        }
    }

    __device__ void run(const Complex* in, Complex* out) {
#pragma unroll
        for (int i = 0; i < HELD; ++i) {
            x[i] = in[(member + i * team) * columns + blockIdx.x * WIDTH + column];
        }
        rounds<1>();
        const int place = blockIdx.x * WIDTH + column;
#pragma unroll
        for (int i = 0; i < HELD; ++i) {
            out[place / done * done * size + place % done + (member + i * team) * done] = x[i];
        }
    }
};

// The passes share the bits of the length as evenly as they can.
__device__ constexpr int size_of_pass(int pass) {
    return 1 << (LOG_N + pass) / PASSES;
}

template <int number>
__global__ void __launch_bounds__(size_of_pass(number) / HELD * WIDTH)
pass(const real2* in, real2* out) {
    constexpr int done = (number > 0 ? size_of_pass(0) : 1) * (number > 1 ? size_of_pass(1) : 1);
    Pass<done, size_of_pass(number)>().run(reinterpret_cast<const Complex*>(in),
                                           reinterpret_cast<Complex*>(out));
}
