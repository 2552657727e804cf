// Each PTX instruction that works on registers gives the answer of its specification for one
// example, and the GPU's answer for many more.
#include "tests/core/engine/engine_rig.h"

#include <fmt/format.h>

#include <bit>
#include <random>

namespace ulpbench::engine {
namespace {

using PtxBits = unsigned long long;

struct PtxExample {
    /// It may use the predicates `p` and `q` and the b32 register `t`.
    std::string assembly;
    /// A letter for %0, then `=` and one for each of %1...:
    ///   s r l  16, 32 and 64 bits    c  a count below 70     n  32 bits that are not 0 or -1
    ///   f d    f32, f64              m  an f32 from 0.3 to 0.8
    ///   h b    f16, bf16             H B  pairs of those
    std::string operands;
    std::vector<PtxBits> inputs; ///< In every lane of the first warp.
    PtxBits result = 0;          ///< In lane 0.
    PtxBits ulps = 0;
};

PtxBits as_f32(float value) {
    return std::bit_cast<unsigned>(value);
}

PtxBits as_f64(double value) {
    return std::bit_cast<PtxBits>(value);
}

constexpr PtxBits all_32 = 0xffffffff;
constexpr PtxBits all_64 = ~0ULL;
constexpr PtxBits quiet_nan = 0x7fc00000;
constexpr PtxBits one_f32 = 0x3f800000;
const std::string from_p = "; selp.u32 %0, 1, 0, p";

// clang-format off
const std::vector<PtxExample> ptx_examples{
    {"add.s32 %0, %1, -(1 << 4) + 010", "r=r", {9}, 1},
    {"mov.b64 %0, ~0 >> 60", "l=", {}, 15},
    {"add.sat.s32 %0, %1, %2", "r=rr", {0x7fffffff, 5}, 0x7fffffff},
    {"sub.sat.s32 %0, %1, %2", "r=rr", {0x80000000, 5}, 0x80000000},
    {"add.u16x2 %0, %1, %2", "r=rr", {0x1ffff, 0x10001}, 0x20000},
    {"add.cc.u32 t, %1, %2; addc.u32 %0, %3, 0", "r=rrr", {all_32, 1, 7}, 8},
    {"sub.cc.u32 t, %1, %2; subc.cc.u32 t, %2, %3; subc.u32 %0, %3, 0", "r=rrr", {1, 2, 2}, 1},
    {"mad.lo.cc.u64 %0, %1, %2, %3; madc.hi.u64 %0, %1, %2, 0", "l=lll", {all_64, 2, 2}, 2},
    {"mul.hi.s64 %0, %1, %2", "l=ll", {all_64, 2}, all_64},
    {"mul.hi.u16 %0, %1, %2", "s=ss", {0xffff, 0xffff}, 0xfffe},
    {"mul.wide.s16 %0, %1, %2", "r=ss", {0xffff, 3}, all_32 - 2},
    {"mad.wide.u32 %0, %1, %2, %3", "l=rrl", {all_32, 2, 3}, 0x200000001},
    {"mad.hi.sat.s32 %0, %1, %2, %3", "r=rrr", {1 << 30, 8, 0x7ffffffe}, 0x7fffffff},
    {"mul24.hi.s32 %0, %1, %2", "r=rr", {0xffffff, 0x20000}, all_32 - 1},
    {"mad24.lo.u32 %0, %1, %2, %3", "r=rrr", {0x1000002, 3, 1}, 7},
    {"sad.s32 %0, %1, %2, %3", "r=rrr", {all_32, 2, 1}, 4},
    {"div.s32 %0, %1, %2", "r=rn", {all_32 - 6, 2}, all_32 - 2},
    {"rem.u32 %0, %1, %2", "r=rn", {7, 4}, 3},
    {"abs.s16 %0, %1", "s=s", {0xfffb}, 5},
    {"neg.s64 %0, %1", "l=l", {1}, all_64},
    {"max.s16x2.relu %0, %1, %2", "r=rr", {0xffff0002, 0xfffe0001}, 2},
    {"min.u32 %0, %1, %2", "r=rr", {all_32, 1}, 1},
    {"dp4a.s32.u32 %0, %1, %2, %3", "r=rrr", {0x020000ff, 0x030000ff, 250}, 1},
    {"dp2a.hi.s32.s32 %0, %1, %2, %3", "r=rrr", {0xffff0002, 0x03040000, 0}, 5},
    {"lop3.b32 %0, %1, %2, %3, (0xf0 & 0xcc) ^ 0xaa", "r=rrr", {12, 10, 1}, 9},
    {"cnot.b32 %0, %1", "r=r", {0}, 1},
    {"shl.b32 %0, %1, %2", "r=rc", {1, 32}, 0},
    {"shr.s16 %0, %1, %2", "s=sc", {0x8000, 40}, 0xffff},
    {"shr.u64 %0, %1, %2", "l=lc", {all_64, 63}, 1},
    {"shf.l.wrap.b32 %0, %1, %2, %3", "r=rrc", {0xf0000000, 1, 36}, 0x1f},
    {"shf.r.clamp.b32 %0, %1, %2, %3", "r=rrc", {1, 2, 36}, 2},
    {"popc.b64 %0, %1", "r=l", {all_64}, 64},
    {"clz.b32 %0, %1", "r=r", {0}, 32},
    {"bfind.s32 %0, %1", "r=r", {0xffffff00}, 7},
    {"bfind.shiftamt.u64 %0, %1", "r=l", {2}, 62},
    {"and.b32 t, %2, 31; fns.b32 %0, %1, t, 2", "r=rr", {0xaaaaaaaa, 3}, 5},
    {"and.b32 t, %2, 31; fns.b32 %0, %1, t, -1", "r=rr", {0xaaaaaaaa, 2}, 1},
    {"brev.b32 %0, %1", "r=r", {6}, 0x60000000},
    {"bfe.s32 %0, %1, %2, %3", "r=rcc", {0xe0, 4, 4}, all_32 - 1},
    {"bfe.u64 %0, %1, %2, %3", "l=lcc", {all_64, 60, 9}, 15},
    {"bfi.b32 %0, %1, %2, %3, %4", "r=rrcc", {0xf5, all_32, 4, 4}, 0xffffff5f},
    {"bmsk.clamp.b32 %0, %1, %2", "r=cc", {28, 40}, 0xf0000000},
    {"bmsk.wrap.b32 %0, %1, %2", "r=cc", {33, 34}, 6},
    {"szext.clamp.s32 %0, %1, %2", "r=rc", {0x1e, 4}, all_32 - 1},
    {"szext.wrap.u32 %0, %1, %2", "r=rc", {0x1e, 36}, 14},
    {"prmt.b32 %0, %1, %2, %3", "r=rrr", {0x33221180, 0x77665544, 0x7618}, 0x776611ff},
    {"prmt.b32.f4e %0, %1, %2, %3", "r=rrr", {0x33221100, 0x77665544, 1}, 0x44332211},
    {"prmt.b32.b4e %0, %1, %2, %3", "r=rrr", {0x33221100, 0x77665544, 1}, 0x66770011},
    {"prmt.b32.rc8 %0, %1, %2, %3", "r=rrr", {0x33221100, 0, 2}, 0x22222222},
    {"prmt.b32.ecl %0, %1, %2, %3", "r=rrr", {0x33221100, 0, 1}, 0x33221111},
    {"prmt.b32.ecr %0, %1, %2, %3", "r=rrr", {0x33221100, 0, 2}, 0x22221100},
    {"prmt.b32.rc16 %0, %1, %2, %3", "r=rrr", {0x33221100, 0, 1}, 0x33223322},
    {".reg .b16 h<4>; mov.b64 {h0, h1, _, h3}, %1; mov.b64 %0, {h3, 0, h1, h0}", "l=l",
     {0x0004000300020001}, 0x0001000200000004},
    {"mov.u32 %0, 0; mov.u32 t, %1; again%=: setp.eq.u32 p, t, 0; @p bra done%=;"
     "add.u32 %0, %0, t; sub.u32 t, t, 1; bra.uni again%=; done%=:", "r=c", {4}, 10},
    {"mov.u32 t, 1; { .reg .b32 t; mov.u32 t, %1; } /* } */ mov.u32 %0, t", "r=r", {4}, 1},

    {"add.rp.f32 %0, %1, %2", "f=ff", {one_f32, as_f32(1e-20F)}, one_f32 + 1},
    {"sub.rm.f64 %0, %1, %2", "d=dd", {as_f64(1), as_f64(1e-30)}, as_f64(1) - 1},
    {"add.sat.f32 %0, %1, %2", "f=ff", {quiet_nan, one_f32}, 0},
    {"mul.ftz.f32 %0, %1, %2", "f=ff", {1, as_f32(1e30F)}, 0},
    {"mul.rz.f32 %0, %1, 0f7f000000", "f=f", {as_f32(4)}, 0x7f7fffff},
    {"fma.rn.f32 %0, %1, %2, %3", "f=fff", {one_f32 + 1, one_f32 - 2, as_f32(-1)}, 0xa8800000},
    {"fma.rz.f64 %0, %1, %2, -1.5e-30", "d=dd", {as_f64(1), as_f64(1)}, as_f64(1) - 1},
    {"div.rz.f32 %0, %1, %2", "f=ff", {one_f32, as_f32(3)}, 0x3eaaaaaa},
    {"rcp.rn.f64 %0, %1", "d=d", {as_f64(3)}, as_f64(1.0 / 3)},
    {"sqrt.rp.f32 %0, %1", "f=f", {as_f32(2)}, 0x3fb504f4},
    {"div.approx.f32 %0, %1, %2", "f=mm", {one_f32, as_f32(3)}, 0x3eaaaaab, 2},
    {"div.approx.f32 %0, %1, 0f7f000000", "f=m", {as_f32(1e38F)}, 0},
    {"rcp.approx.ftz.f64 %0, %1", "d=d", {as_f64(3)}, 0x3fd5555500000000, 4ULL << 32},
    {"rsqrt.approx.ftz.f64 %0, %1", "d=d", {as_f64(2)}, 0x3fe6a09e00000000, 4ULL << 32},
    {"rsqrt.approx.ftz.f32 %0, %1", "f=m", {as_f32(4)}, as_f32(0.5F), 2},
    {"ex2.approx.f32 %0, %1", "f=m", {as_f32(0.5F)}, 0x3fb504f3, 2},
    {"lg2.approx.f32 %0, %1", "f=m", {as_f32(8)}, as_f32(3), 16},
    {"sin.approx.f32 %0, %1", "f=m", {as_f32(0.5F)}, as_f32(0.479425538604F), 32},
    {"cos.approx.f32 %0, %1", "f=m", {as_f32(0.5F)}, as_f32(0.877582561890F), 32},
    {"tanh.approx.f32 %0, %1", "f=m", {as_f32(0.5F)}, as_f32(0.462117157260F), 8192},
    {"abs.ftz.f32 %0, %1", "f=f", {0x80000001}, 0},
    {"copysign.f32 %0, %1, %2", "f=ff", {as_f32(-1), as_f32(2)}, as_f32(-2)},
    {"min.f32 %0, %1, %2", "f=ff", {0, 0x80000000}, 0x80000000},
    {"max.f64 %0, %1, %2", "d=dd", {all_64, as_f64(-1)}, as_f64(-1)},
    {"max.NaN.f32 %0, %1, %2", "f=ff", {quiet_nan, one_f32}, quiet_nan},
    {"min.xorsign.abs.f32 %0, %1, %2", "f=mf", {one_f32, as_f32(-3)}, as_f32(-1)},
    {"testp.subnormal.f32 p, %1" + from_p, "r=f", {1}, 1},
    {"testp.normal.f64 p, %1" + from_p, "r=d", {0}, 1},
    {"testp.finite.f32 p, %1" + from_p, "r=f", {0xff800000}, 0},
    {"add.f16x2 %0, %1, %2", "H=HH", {0x3c004000, 0x3c003c00}, 0x40004200},
    {"mul.rn.ftz.sat.f16 %0, %1, %2", "h=hh", {0x4000, 0x4000}, 0x3c00},
    {"fma.rn.relu.f16x2 %0, %1, %2, %3", "H=HHH", {0xc0004000, 0x40004000, 0x3c003c00}, 0x4500},
    {"sub.bf16 %0, %1, %2", "b=bb", {0x4040, 0x3f80}, 0x4000},
    {"fma.rn.bf16x2 %0, %1, %2, %3", "B=BBB", {0x40004000, 0x40004040, 0x3f80}, 0x408040e0},
    {"fma.rn.bf16 %0, %1, %2, %3", "b=bbb", {0x40e0, 0x3fbc, 1}, 0x4125},
    {"neg.bf16x2 %0, %1", "B=B", {0x3f80bf80}, 0xbf803f80},
    {"max.f16x2 %0, %1, %2", "H=HH", {0x7e003c00, 0xbc004000}, 0xbc004000},
    {"ex2.approx.ftz.bf16 %0, %1", "b=b", {0x4000}, 0x4080, 2},

    {"setp.ne.f32 p, %1, %2" + from_p, "r=ff", {quiet_nan, 0}, 0},
    {"setp.geu.f64 p, %1, %2" + from_p, "r=dd", {all_64, 0}, 1},
    {"setp.lo.u32 q, %1, %2; setp.lt.xor.s32 p|q, %1, %2, !q; and.pred p, p, q; not.pred p, p" +
     from_p, "r=rr", {all_32, 1}, 1},
    {"setp.gt.f16x2 q|p, %1, %2" + from_p, "r=HH", {0x40003c00, 0x3c004000}, 1},
    {"set.le.f32.s32 %0, %1, %2", "f=rr", {all_32, 0}, one_f32},
    {"set.nan.u32.bf16x2 %0, %1, %2", "r=BB", {0x7fc00000, 0}, 0xffff0000},
    {"set.eq.f16x2.f16x2 %0, %1, %2", "H=HH", {0x80003c00, 0}, 0x3c000000},
    {"slct.u32.f32 %0, %1, %2, %3", "r=rrf", {1, 2, 0x80000000}, 1},

    {"cvt.s32.s8 %0, %1", "r=r", {0x1fe}, all_32 - 1},
    {"cvt.s8.u32 %0, %1", "r=r", {0x1fe}, all_32 - 1},
    {"cvt.sat.u8.s32 %0, %1", "r=r", {300}, 255},
    {"cvt.rni.s32.f32 %0, %1", "r=f", {as_f32(2.5F)}, 2},
    {"cvt.rmi.u16.f32 %0, %1", "s=f", {as_f32(1e9F)}, 0xffff},
    {"cvt.rpi.s64.f64 %0, %1", "l=d", {all_64}, 1ULL << 63},
    {"cvt.rzi.u32.f64 %0, %1", "r=d", {as_f64(-3)}, 0},
    {"cvt.rzi.s32.bf16 %0, %1", "r=b", {0x7fc0}, 0},
    {"cvt.rmi.f16.f16 %0, %1", "h=h", {0xb800}, 0xbc00},
    {"cvt.rz.f32.u64 %0, %1", "f=l", {all_64}, 0x5f7fffff},
    {"cvt.rm.f16.s32 %0, %1", "h=r", {100000}, 0x7bff},
    {"cvt.rp.f32.f64 %0, %1", "f=d", {as_f64(1) + 1}, one_f32 + 1},
    {"cvt.rn.f16.f64 %0, %1", "h=d", {as_f64(1 + 0x1p-11) + 1}, 0x3c01},
    {"cvt.rn.satfinite.f16.f32 %0, %1", "h=f", {as_f32(-1e9F)}, 0xfbff},
    {"cvt.ftz.f64.f32 %0, %1", "d=f", {1}, 0},
    {"cvt.sat.f32.f32 %0, %1", "f=f", {as_f32(7)}, one_f32},
    {"cvt.f32.bf16 %0, %1", "f=b", {0x4040}, as_f32(3)},
    {"cvt.rn.relu.f16x2.f32 %0, %1, %2", "H=ff", {as_f32(2), as_f32(-1)}, 0x40000000},
    {"cvt.rz.bf16x2.f32 %0, %1, %2", "B=ff", {0x3f80ffff, as_f32(2)}, 0x3f804000},
    {"cvt.rna.tf32.f32 %0, %1", "r=m", {0x3f801000}, 0x3f802000},
    {"cvt.rn.tf32.f32 %0, %1", "r=m", {0x3f801000}, 0x3f800000},
    {"cvt.rn.satfinite.e4m3x2.f32 %0, %1, %2", "s=ff", {as_f32(1e9F), one_f32}, 0x7e38},
    {"cvt.rn.satfinite.e5m2x2.f32 %0, %1, %2", "s=ff", {all_32, one_f32}, 0x7f3c},
    {"cvt.rn.satfinite.relu.e5m2x2.f16x2 %0, %1", "s=H", {0xbc003c00}, 0x3c},
    {"cvt.rn.f16x2.e4m3x2 %0, %1", "H=s", {0x7e38}, 0x5f003c00},
    {"cvt.pack.sat.s8.s32.b32 %0, %1, %2, %3", "r=rrr", {300, all_32, 0x1234}, 0x12347fff},
    {"cvt.pack.sat.u16.s32 %0, %1, %2", "r=rr", {70000, all_32}, 0xffff0000},

    {"mov.u32 t, %%lanemask_gt; mov.u32 %0, %%ntid.x; xor.b32 %0, %0, t", "r=", {}, 0xffffff7e},
    {"mov.u32 t, %%laneid; shfl.sync.down.b32 %0, t, %1, 0x181f, -1", "r=c", {3}, 3},
    {"shfl.sync.up.b32 t|p, %1, %2, 0x1000, -1" + from_p, "r=rc", {0, 1}, 0},
    {"mov.u32 t, %%laneid; shfl.sync.bfly.b32 %0, t, %1, 31, -1", "r=c", {5}, 5},
    {"mov.u32 t, %%laneid; shfl.sync.idx.b32 %0, t, %1, 0x181f, -1", "r=c", {10}, 2},
    {"setp.gt.u32 p, %1, 30; vote.sync.ballot.b32 %0, !p, -1", "r=c", {1}, all_32},
    {"setp.gt.u32 p, %1, 0; vote.sync.all.pred p, p, -1" + from_p, "r=c", {1}, 1},
    {"setp.gt.u32 p, %1, 68; vote.sync.uni.pred p, p, -1" + from_p, "r=c", {1}, 1},
    {"match.any.sync.b32 %0, %1, -1", "r=c", {1}, all_32},
    {"match.all.sync.b64 %0|p, %1, -1", "r=l", {1}, all_32},
    {"redux.sync.add.s32 %0, %1, -1", "r=r", {3}, 96},
    {"redux.sync.min.s32 %0, %1, -1", "r=r", {3}, 3},
    {"redux.sync.xor.b32 %0, %1, -1", "r=r", {3}, 0},
    {"elect.sync _|p, -1" + from_p, "r=", {}, 1},
    {"mov.u32 t, %%laneid; movmatrix.sync.aligned.m8n8.trans.b16 %0, t", "r=", {}, 0x40000},
    {"mov.u32 t, %%tid.x; setp.lt.u32 p, t, 37; bar.red.popc.u32 %0, 0, p", "r=", {}, 37},
};
// clang-format on

constexpr std::size_t ptx_threads = 128;
constexpr std::size_t ptx_blocks = 4;
constexpr std::size_t ptx_samples = ptx_threads * ptx_blocks;
constexpr std::size_t most_ptx_inputs = 4;

/// Every operand is passed as bits, since PTX lets a .b register stand for a float.
std::string ptx_operand(char letter, const char* prefix, const std::string& value) {
    const bool is_short = std::string_view("shb").find(letter) != std::string_view::npos;
    const char* const size = is_short ? "h" : (letter == 'l' || letter == 'd' ? "l" : "r");
    return fmt::format("\"{}{}\"({}.{})", prefix, size, value, size);
}

std::string ptx_examples_kernel() {
    std::string text = R"(
union Cell { unsigned long long l; unsigned r; unsigned short h; };
__global__ void k(const Cell* in, Cell* out) {
const int sample = blockIdx.x * blockDim.x + threadIdx.x;
)";
    std::size_t first = 0;
    for (const PtxExample& example : ptx_examples) {
        std::vector<std::string> inputs;
        for (const char letter : example.operands.substr(2)) {
            inputs.push_back(ptx_operand(
                letter, "",
                fmt::format("in[({} + sample) * {} + {}]", first, most_ptx_inputs, inputs.size())));
        }
        text += fmt::format(
            "asm volatile(\"{{ .reg .pred p, q; .reg .b32 t; {}{} }}\" : {} : {});\n",
            example.assembly, example.assembly.ends_with(':') ? "" : ";",
            ptx_operand(example.operands[0], "=", fmt::format("out[{} + sample]", first)),
            fmt::join(inputs, ", "));
        first += ptx_samples;
    }
    return text + "}";
}

struct PtxFormat {
    int bits = 0;
    int fraction = 0; ///< 0 for an integer.
    int count = 1;
};

PtxFormat ptx_format(char letter) {
    static const std::map<char, PtxFormat> formats{
        {'s', {16}},     {'l', {64}},    {'f', {32, 23}},    {'d', {64, 52}},
        {'h', {16, 10}}, {'b', {16, 7}}, {'H', {16, 10, 2}}, {'B', {16, 7, 2}}};
    return formats.contains(letter) ? formats.at(letter) : PtxFormat{32};
}

/// A third are special, a third are floats near 1 or short integers, and a third are any bits.
PtxBits ptx_element(const PtxFormat& format, std::mt19937_64& random) {
    const PtxBits sign = 1ULL << (format.bits - 1);
    const PtxBits unit = 1ULL << format.fraction;
    const PtxBits one = sign / 2 - unit;
    const std::array specials{0ULL,        1ULL,    unit - 1, unit, one, sign - unit - 1,
                              sign - unit, sign - 1};
    const PtxBits any = random() >> (64 - format.bits);
    switch (random() % 3) {
    case 0:
        return specials.at(random() % specials.size()) | (any & sign);
    case 1:
        return format.fraction == 0 ? any >> random() % format.bits
                                    : (one + random() % (8 * unit) - 4 * unit) | (any & sign);
    default:
        return any;
    }
}

PtxBits ptx_input(char letter, std::mt19937_64& random) {
    const PtxFormat format = ptx_format(letter);
    const PtxBits low = ptx_element(format, random);
    switch (letter) {
    case 'c':
        return random() % 70;
    case 'n':
        return low == 0 || low == all_32 ? 3 : low;
    case 'm':
        return as_f32(0.3F) + random() % (as_f32(0.8F) - as_f32(0.3F));
    default:
        return format.count == 1 ? low : low | ptx_element(format, random) << format.bits;
    }
}

std::vector<PtxBits> ptx_inputs() {
    std::mt19937_64 random(1);
    std::vector<PtxBits> inputs;
    for (const PtxExample& example : ptx_examples) {
        for (std::size_t sample = 0; sample < ptx_samples; ++sample) {
            for (std::size_t i = 0; i < most_ptx_inputs; ++i) {
                inputs.push_back(i >= example.inputs.size() ? 0
                                 : sample < 32              ? example.inputs[i]
                                               : ptx_input(example.operands[2 + i], random));
            }
        }
    }
    return inputs;
}

std::vector<PtxBits> ptx_results(TestKernel kernel) {
    std::vector<PtxBits> results(ptx_examples.size() * ptx_samples);
    kernel.run(grid({ptx_samples}, {ptx_threads}), ptx_inputs(), results);
    return results;
}

/// Any NaN is as good as another.
bool ptx_agree(const PtxExample& example, PtxBits a, PtxBits b, PtxBits ulps) {
    const PtxFormat format = ptx_format(example.operands[0]);
    const PtxBits sign = 1ULL << (format.bits - 1);
    const auto is_nan = [&](PtxBits bits) {
        return format.fraction > 0 && (bits & (sign - 1)) > sign - (1ULL << format.fraction);
    };
    for (int i = 0; i < format.count; ++i) {
        const PtxBits x = a >> i * format.bits & (2 * sign - 1);
        const PtxBits y = b >> i * format.bits & (2 * sign - 1);
        if (!(is_nan(x) && is_nan(y)) && std::max(x, y) - std::min(x, y) > ulps) {
            return false;
        }
    }
    return true;
}

TEST(PtxInstructions, GiveTheSpecifiedResults) {
    const std::vector<PtxBits> results = ptx_results({"k.cu", ptx_examples_kernel()});
    for (std::size_t i = 0; i < ptx_examples.size(); ++i) {
        const PtxExample& example = ptx_examples[i];
        EXPECT_TRUE(ptx_agree(example, results[i * ptx_samples], example.result, 0))
            << fmt::format("{} gives {:#x}, not {:#x}", example.assembly, results[i * ptx_samples],
                           example.result);
    }
}

TEST(PtxInstructions, AgreeWithTheGpu) {
    if (real_cuda_device() == nullptr) {
        GTEST_SKIP() << "no GPU";
    }
    const std::vector<PtxBits> inputs = ptx_inputs();
    const auto emulated = ptx_results({"k.cu", ptx_examples_kernel()});
    const auto real = ptx_results({*real_cuda_device(), "k.cu", ptx_examples_kernel()});
    std::map<std::string, int> failures;
    for (std::size_t i = 0; i < real.size(); ++i) {
        const PtxExample& example = ptx_examples[i / ptx_samples];
        if (!ptx_agree(example, emulated[i], real[i], example.ulps) &&
            ++failures[example.assembly] <= 4) {
            const auto operands =
                std::span(inputs).subspan(i * most_ptx_inputs, example.inputs.size());
            ADD_FAILURE() << fmt::format("{} of {:#x}: {:#x} emulated, {:#x} on the GPU",
                                         example.assembly, fmt::join(operands, ", "), emulated[i],
                                         real[i]);
        }
    }
}

} // namespace
} // namespace ulpbench::engine
