// The f64 product on integer tensor cores, without losing digits (the method known as Ozaki-II).
// The scaled operands are rounded to whole numbers, whose product is computed exactly: modulo each
// of 15 numbers up to 256, where it is a product of bytes, and from those residues by the Chinese
// remainder theorem. The tensor cores do bytes at about twenty-five times the rate of f64.

constexpr int moduli = 15;

// No two have a common factor.
__device__ constexpr unsigned modulus(int which) {
    constexpr unsigned all[] = {256, 255, 253, 251, 247, 241, 239, 233,
                                229, 227, 223, 217, 211, 199, 197};
    return all[which];
}

// The residues tell apart all numbers under half the product of the moduli, and by Cauchy and
// Schwarz no element of c is larger than the square of this norm. Rounding the operands to whole
// numbers puts it off by about a third of the norm.
constexpr double largest_norm = 3.7e17;
constexpr double least_size = largest_norm * 0x1p48;

#include "scaling.cuh"
#include "tiles.cuh"

#ifdef __CUDA_ARCH_FEAT_SM90_ALL
#include "tensor_hopper.cuh"
#else
#include "tensor_portable.cuh"
#endif

constexpr int slice_depth = 128;

// What is known of each modulus before any data is seen.
struct Constants {
    struct {
        unsigned modulus;
        unsigned reciprocal;      // 2^32 / modulus, rounded down
        unsigned byte_weights[2]; // the residues of 256^0 to 256^7, a byte each
        unsigned of_offset;       // the residue of -2^63
        // A residue's share of the result, as a fraction of the product of the moduli. The high
        // part has so few bits that sums of it are exact.
        double high_share;
        double low_share;
    } of[moduli];
};

__device__ constexpr Constants work_out_constants() {
    Constants all{};
    for (int which = 0; which < moduli; ++which) {
        auto& one = all.of[which];
        const unsigned p = one.modulus = modulus(which);
        one.reciprocal = (1ull << 32) / p;
        for (int byte = 0; byte < 8; ++byte) {
            one.byte_weights[byte / 4] |= (1ull << 8 * byte) % p << byte % 4 * 8;
        }
        one.of_offset = p - (1ull << 63) % p;
        unsigned others = 1;
        for (int other = 0; other < moduli; ++other) {
            others = other == which ? others : others * modulus(other) % p;
        }
        unsigned long long inverse = 1;
        while (inverse * others % p != 1) {
            ++inverse;
        }
        one.high_share = double((inverse << 40) / p) * 0x1p-40;
        one.low_share = double((inverse << 40) % p) / p * 0x1p-40;
    }
    return all;
}

__constant__ const Constants constants = work_out_constants();

__device__ inline unsigned four_bytes(const unsigned* values) {
    return __byte_perm(__byte_perm(values[0], values[1], 0x40),
                       __byte_perm(values[2], values[3], 0x40), 0x5410);
}

__device__ inline uint4 sixteen_bytes(const unsigned (&values)[16]) {
    return {four_bytes(values), four_bytes(values + 4), four_bytes(values + 8),
            four_bytes(values + 12)};
}

// Writes slices[tile][modulus][slice] for both operands. A thread takes every eighth k of a run:
// their order does not matter while it is the same for a and b.
__global__ void __launch_bounds__(256)
pack(int n, const real* a, const real* b, const real2* scales, unsigned char* a_slices,
     unsigned char* b_slices) {
    const int slices = divide_up(n, slice_depth);
    const PackedPart part(slices, 32);
    const int side = blockIdx.y;
    const int line = part.first_line + threadIdx.x / 8;
    const int place = threadIdx.x % 8;
    const int lines = side == 0 ? tile_rows : COLUMNS;
    if (line >= divide_up(n, lines) * lines) {
        return;
    }
    double values[16];
#pragma unroll
    for (int i = 0; i < 16; ++i) {
        values[i] = element(n, a, b, side, line, part.slice * slice_depth + 8 * i + place);
    }
    const double factor = ldexp(1.0, scale_of(n, scales, side, line).exponent);
    unsigned long long whole[16]; // with 2^63 added, so that their bytes have no sign
#pragma unroll
    for (int i = 0; i < 16; ++i) {
        whole[i] = __double2ll_rn(values[i] * factor) ^ 1ull << 63;
    }
    uint4* to = side == 0 ? &reinterpret_cast<SliceOfA*>(a_slices)->piece(line % tile_rows, place)
                          : &reinterpret_cast<SliceOfB*>(b_slices)->piece(line % COLUMNS, place);
    to += (static_cast<size_t>(line / lines) * moduli * slices + part.slice) * lines * 8;
#pragma unroll 1
    for (int which = 0; which < moduli; ++which, to += slices * lines * 8) {
        const auto& one = constants.of[which];
        unsigned residues[16];
#pragma unroll
        for (int i = 0; i < 16; ++i) {
            // This is under 2^20, so the reciprocal rounded up gives its exact quotient.
            const unsigned small =
                __dp4a(unsigned(whole[i]), one.byte_weights[0],
                       __dp4a(unsigned(whole[i] >> 32), one.byte_weights[1], one.of_offset));
            residues[i] = small - __umulhi(small, one.reciprocal + 1) * one.modulus;
        }
        *to = sixteen_bytes(residues);
    }
}

// The residues of a tile of c, as the threads of `multiply` hold them.
struct TileResidues {
    uint4 pieces[moduli][SLABS * held / 16][threads];
};

// A block multiplies one tile modulo three of the moduli. The sums cannot wrap up to n = 66,000.
__global__ void __launch_bounds__(threads, 1)
multiply(int n, const unsigned char* a_slices, const unsigned char* b_slices,
         unsigned char* c_residues) {
    const int slices = divide_up(n, slice_depth);
    const Tile tile(blockIdx.x, divide_up(n, tile_rows), divide_up(n, COLUMNS));
    const int first = blockIdx.y * 3;
    const int last = first + 3;
    Pipeline pipeline(
        {reinterpret_cast<const SliceOfA*>(a_slices) + (tile.down * moduli + first) * slices,
         reinterpret_cast<const SliceOfB*>(b_slices) + (tile.across * moduli + first) * slices,
         (last - first) * slices});

    unsigned sums[SLABS][held] = {};
    for (int which = first, done = 0; which < last; ++which) {
        for (int slice = 0; slice < slices; ++slice, ++done) {
            const Stage& stage = pipeline.acquire(done);
            run_products([&] {
#pragma unroll
                for (int i = 0; i < SLABS * steps; ++i) {
                    const int step = i % steps;
                    start_product(sums[i / steps], stage, i / steps, step, step, slice + step > 0);
                }
            }, sums[0], sums[SLABS - 1]);
            pipeline.release(done);
        }
        const auto& one = constants.of[which];
#pragma unroll
        for (int piece = 0; piece < SLABS * held / 16; ++piece) {
            unsigned residues[16];
#pragma unroll
            for (int i = 0; i < 16; ++i) {
                const unsigned sum = sums[piece * 16 / held][piece * 16 % held + i];
                const unsigned near = sum - __umulhi(sum, one.reciprocal) * one.modulus;
                residues[i] = min(near, near - one.modulus);
            }
            reinterpret_cast<TileResidues*>(c_residues)[blockIdx.x]
                .pieces[which][piece][threadIdx.x] = sixteen_bytes(residues);
        }
    }
}

// Turns the residues into elements of c. A block takes one piece of each thread of `multiply`.
__global__ void __launch_bounds__(threads, 2)
combine(int n, const real* a, const real* b, const real2* scales, const unsigned char* c_residues,
        real* c) {
    const Tile tile(blockIdx.y, divide_up(n, tile_rows), divide_up(n, COLUMNS));
    const int piece = blockIdx.x;
    uint4 pieces[moduli];
    double product = 1; // of the moduli, with what its roundings lost
    double product_rest = 0;
#pragma unroll
    for (int which = 0; which < moduli; ++which) {
        pieces[which] = reinterpret_cast<const TileResidues*>(c_residues)[blockIdx.y]
                            .pieces[which][piece][threadIdx.x];
        const double next = __dmul_rn(product, modulus(which));
        product_rest = fma(product, double(modulus(which)), -next) + product_rest * modulus(which);
        product = next;
    }
    const auto place_of = [&](int i) {
        const int e = piece * 16 % held + i;
        return int2{tile.down * tile_rows + slab_top(piece * 16 / held) + row_of(threadIdx.x, e),
                    tile.across * COLUMNS + column_of(threadIdx.x, e)};
    };
    unsigned unsure = 0; // a bit for each element
#pragma unroll
    for (int i = 0; i < 16; ++i) {
        double high = 0;
        double low = 0;
#pragma unroll
        for (int which = 0; which < moduli; ++which) {
            const uint4& four = pieces[which];
            const unsigned word = i < 4 ? four.x : i < 8 ? four.y : i < 12 ? four.z : four.w;
            // A byte as the last bits of 2^52 is far cheaper than a conversion.
            const double residue =
                __hiloint2double(0x43300000, __byte_perm(word, 0, 0x4440 + i % 4)) - 0x1p52;
            high += residue * constants.of[which].high_share;
            low += residue * constants.of[which].low_share;
        }
        high -= rint(high);
        const double scaled = fma(high, product, high * product_rest + low * product);
        const auto [row, column] = place_of(i);
        const Scale of_row = scale_of(n, scales, 0, row);
        const Scale of_column = scale_of(n, scales, 1, column);
        if (row < n && column < n) {
            c[static_cast<size_t>(row) * n + column] =
                ldexp(scaled, -of_row.exponent - of_column.exponent);
            unsure |= is_sure(scaled, of_row, of_column) ? 0 : 1u << i;
        }
    }
    for (; unsure != 0; unsure &= unsure - 1) {
        const auto [row, column] = place_of(__ffs(unsure) - 1);
        real& value = c[static_cast<size_t>(row) * n + column];
        value = checked(value, n, a, b, scales, row, column);
    }
}
