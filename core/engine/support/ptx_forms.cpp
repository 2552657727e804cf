#include "core/engine/support/ptx_forms.h"

#include "core/engine/support/ptx_syntax.h"

#include <algorithm>

namespace ulpbench::engine::ptx {
namespace {

struct Family {
    std::string_view name;
    std::string_view members;
};

constexpr Family families[] = {
    {"bits", "b16 b32 b64"},
    {"integers", "s16 s32 s64 u16 u32 u64"},
    {"words", "s32 s64 u32 u64"},
    {"bytes", "s8 u8"},
    {"shorts", "s16x2 u16x2"},
    {"floats", "f32 f64"},
    {"halves", "f16 f16x2 bf16 bf16x2"},
    {"stored", "b8 b16 b32 b64 b128 s8 s16 s32 s64 u8 u16 u32 u64 f32 f64"},
};

constexpr std::string_view rounded = "rn rz rm rp ftz sat relu";
constexpr std::string_view converting = "rn rz rm rp rna rni rzi rmi rpi ftz sat satfinite relu";

// clang-format off
constexpr Form table[] = {
    // Moves and choices.
    {"mov", "pred b128 bits integers floats", "", "T=T", "$1"},
    {"mov", "bits integers floats", "", "V=V", "$1"},
    {"selp", "bits integers floats", "", "T=TTp", "$3 ? $1 : $2"},
    {"slct", "bits integers floats / s32 f32", "ftz", "T=TTS", "flushed<$M>($3) >= 0 ? $1 : $2"},

    // Integers.
    {"add", "integers shorts", "sat cc", "T=TT", "add_integers<$M>($1, $2)"},
    {"sub", "integers", "sat cc", "T=TT", "subtract_integers<$M>($1, $2)"},
    {"addc", "words", "cc", "T=TT", "add_integers<$M>($1, $2, lasting().carry)"},
    {"subc", "words", "cc", "T=TT", "subtract_integers<$M>($1, $2, !lasting().carry)"},
    {"mul.lo", "integers", "", "T=TT", "low_product($1, $2)"},
    {"mul.hi", "integers", "", "T=TT", "high_product($1, $2)"},
    {"mul.wide", "s16 s32 u16 u32", "", "W=TT", "extended($1) * $2"},
    {"mad.lo", "integers", "cc", "T=TTT", "add_integers<$M>(low_product($1, $2), $3)"},
    {"mad.hi", "integers", "sat cc", "T=TTT", "add_integers<$M>(high_product($1, $2), $3)"},
    {"mad.wide", "s16 s32 u16 u32", "", "W=TTW", "wrapping(extended($1) * $2) + $3"},
    {"madc.lo", "words", "cc", "T=TTT",
     "add_integers<$M>(low_product($1, $2), $3, lasting().carry)"},
    {"madc.hi", "words", "cc", "T=TTT",
     "add_integers<$M>(high_product($1, $2), $3, lasting().carry)"},
    {"mul24.lo", "s32 u32", "", "T=TT", "product_of_24_bits<0>($1, $2)"},
    {"mul24.hi", "s32 u32", "", "T=TT", "product_of_24_bits<16>($1, $2)"},
    {"mad24.lo", "s32 u32", "", "T=TTT", "add_integers<0>(product_of_24_bits<0>($1, $2), $3)"},
    {"mad24.hi", "s32 u32", "sat", "T=TTT", "add_integers<$M>(product_of_24_bits<16>($1, $2), $3)"},
    {"sad", "integers", "", "T=TTT", "distance($1, $2) + $3"},
    {"div", "integers", "", "T=TT", "quotient($1, $2)"},
    {"rem", "integers", "", "T=TT", "remainder($1, $2)"},
    {"abs", "s16 s32 s64", "", "T=T", "distance<$T>($1, 0)"},
    {"neg", "s16 s32 s64", "", "T=T", "-wrapping($1)"},
    {"min", "integers shorts", "relu", "T=TT", "rectified_integer<$M>($1 < $2 ? $1 : $2)"},
    {"max", "integers shorts", "relu", "T=TT", "rectified_integer<$M>($1 < $2 ? $2 : $1)"},
    {"dp4a", "s32 u32 / s32 u32", "", "u=TSu", "dot_product<8, 0>($1, $2, $3)"},
    {"dp2a.lo", "s32 u32 / s32 u32", "", "u=TSu", "dot_product<16, 0>($1, $2, $3)"},
    {"dp2a.hi", "s32 u32 / s32 u32", "", "u=TSu", "dot_product<16, 2>($1, $2, $3)"},

    // Bits.
    {"and", "pred bits", "", "T=TT", "$1 & $2"},
    {"or", "pred bits", "", "T=TT", "$1 | $2"},
    {"xor", "pred bits", "", "T=TT", "$1 ^ $2"},
    {"not", "bits", "", "T=T", "~$1"},
    {"not", "pred", "", "T=T", "!$1"},
    {"cnot", "bits", "", "T=T", "$1 == 0"},
    {"lop3", "b32", "", "u=uuuu", "looked_up($1, $2, $3, $4)"},
    {"shl", "bits", "", "T=Tu", "shifted_left($1, $2)"},
    {"shr", "bits integers", "", "T=Tu", "shifted_right($1, $2)"},
    {"shf.l", "b32", "wrap clamp", "u=uuu", "packed($1, $2) << limited<$M>($3) >> 32"},
    {"shf.r", "b32", "wrap clamp", "u=uuu", "packed($1, $2) >> limited<$M>($3)"},
    {"popc", "b32 b64", "", "u=T", "__builtin_popcountg($1)"},
    {"clz", "b32 b64", "", "u=T", "leading_zeros($1)"},
    {"bfind", "words", "shiftamt", "u=T", "highest_bit<$M>($1)"},
    {"fns", "b32", "", "u=uui", "nth_set_bit($1, $2, $3)"},
    {"brev", "b32 b64", "", "T=T", "__builtin_elementwise_bitreverse($1)"},
    {"bfe", "words", "", "T=Tuu", "extracted($1, $2, $3)"},
    {"bfi", "b32 b64", "", "T=TTuu", "inserted($1, $2, $3, $4)"},
    {"bmsk", "b32", "wrap clamp", "u=uu", "ones<unsigned>(limited<$M>($1), limited<$M>($2))"},
    {"szext", "s32 u32", "wrap clamp", "T=Tu", "low_bits<$M>($1, $2)"},
    {"prmt", "b32", "", "u=uuu", "permuted($1, $2, $3)"},
    {"prmt.f4e", "b32", "", "u=uuu", "permuted($1, $2, $3, 0x6543'5432'4321'3210)"},
    {"prmt.b4e", "b32", "", "u=uuu", "permuted($1, $2, $3, 0x0123'7012'6701'5670)"},
    {"prmt.rc8", "b32", "", "u=uuu", "permuted($1, $2, $3, 0x3333'2222'1111'0000)"},
    {"prmt.ecl", "b32", "", "u=uuu", "permuted($1, $2, $3, 0x3333'3222'3211'3210)"},
    {"prmt.ecr", "b32", "", "u=uuu", "permuted($1, $2, $3, 0x3210'2210'1110'0000)"},
    {"prmt.rc16", "b32", "", "u=uuu", "permuted($1, $2, $3, 0x3232'1010'3232'1010)"},

    // Floats. An approximate instruction is its exact function, correctly rounded, but for the
    // range and the digits that its definition leaves out.
    {"add", "floats halves", rounded, "f=ff", "add<$M>($1, $2)"},
    {"sub", "floats halves", rounded, "f=ff", "subtract<$M>($1, $2)"},
    {"mul", "floats halves", rounded, "f=ff", "multiply<$M>($1, $2)"},
    {"div.approx", "f32", "ftz", "f=ff", "quick_quotient($1, $2)"},
    {"div", "floats", rounded, "f=ff", "divide<$M>($1, $2)"},
    {"fma mad", "floats halves", rounded, "f=fff", "multiply_add<$M>($1, $2, $3)"},
    {"rcp.approx.ftz", "f64", "ftz", "f=f", "high_word(1 / high_word($1))"},
    {"rcp", "floats", rounded, "f=f", "divide<$M>(exactly<$T>(1), $1)"},
    {"sqrt", "floats", rounded, "f=f", "square_root<$M>($1)"},
    {"rsqrt.approx.ftz", "f64", "ftz", "f=f",
     R"(high_word(ulpbench_op<$T>("rsqrt", high_word($1))))"},
    {"rsqrt", "floats", "ftz", "f=f", R"(ulpbench_op<$T>("rsqrt", $1))"},
    {"sin", "f32", "ftz", "f=f", R"(ulpbench_op<$T>("sin", $1))"},
    {"cos", "f32", "ftz", "f=f", R"(ulpbench_op<$T>("cos", $1))"},
    {"lg2", "f32", "ftz", "f=f", R"(ulpbench_op<$T>("log2", $1))"},
    {"ex2", "f32 halves", "ftz", "f=f", R"(ulpbench_op<$T>("exp2", $1))"},
    {"tanh", "f32 halves", "", "f=f", R"(ulpbench_op<$T>("tanh", $1))"},
    {"abs", "floats halves", "ftz", "f=f", R"(ulpbench_op<$T>("fabs", $1))"},
    {"neg", "floats halves", "ftz", "f=f", R"(ulpbench_op<$T>("neg", $1))"},
    {"copysign", "floats", "", "T=TT", "__builtin_elementwise_copysign($2, $1)"},
    {"min", "floats halves", "ftz NaN", "f=ff", "extreme<$M, false>($1, $2)"},
    {"max", "floats halves", "ftz NaN", "f=ff", "extreme<$M, true>($1, $2)"},
    {"min.xorsign.abs", "f32 halves", "ftz NaN", "f=ff", "extreme_size<$M, false>($1, $2)"},
    {"max.xorsign.abs", "f32 halves", "ftz NaN", "f=ff", "extreme_size<$M, true>($1, $2)"},
    {"testp.finite", "floats", "", "p=T", "!is_nan($1) && !is_infinite($1)"},
    {"testp.infinite", "floats", "", "p=T", "is_infinite($1)"},
    {"testp.number", "floats", "", "p=T", "!is_nan($1)"},
    {"testp.notanumber", "floats", "", "p=T", "is_nan($1)"},
    {"testp.normal", "floats", "", "p=T", "!is_nan($1) && !is_infinite($1) && !is_subnormal($1)"},
    {"testp.subnormal", "floats", "", "p=T", "is_subnormal($1)"},

    // Conversions. Of two sources, the first goes to the high half.
    {"cvt", "bytes integers floats f16 bf16 / bytes integers floats f16 bf16", converting, "T=S",
     "converted<$M, $T>($1)"},
    {"cvt", "tf32 / f32", converting, "T=S", "converted<$M, $T>($1)"},
    {"cvt", "f16x2 / e4m3x2 e5m2x2", converting, "T=S", "converted<$M, $T>($1)"},
    {"cvt", "e4m3x2 e5m2x2 / f16x2", converting, "T=S", "converted<$M, $T>($1)"},
    {"cvt", "f16x2 bf16x2 / f32", converting, "u=SS",
     "packed(converted<$M, $T>($2), converted<$M, $T>($1))"},
    {"cvt", "e4m3x2 e5m2x2 / f32", converting, "h=SS",
     "packed(converted<$M, $T>($2), converted<$M, $T>($1))"},
    {"cvt.pack.sat", "s16 u16 / s32", "", "u=ii", "packed_saturated<16, __is_signed($T)>($1, $2)"},
    {"cvt.pack.sat", "bytes / s32 / b32", "", "u=iiu",
     "packed_saturated<8, __is_signed($T)>($1, $2, $3)"},
    {"cvt.pack.sat", "s4 / s32 / b32", "", "u=iiu", "packed_saturated<4, true>($1, $2, $3)"},
    {"cvt.pack.sat", "u4 / s32 / b32", "", "u=iiu", "packed_saturated<4, false>($1, $2, $3)"},

    // Memory. A `red` is read as an `atom` into the sink.
    {"ld.volatile ld.relaxed ld.acquire", "stored", "", "V=a", "load_latest<$T, $N>($1)"},
    {"ld ldu", "stored", "", "V=a", "load<$T, $N>($1)"},
    {"st.volatile st.relaxed st.release", "stored", "", "_=aV", "(mark_atomic($1), store($1, $2))"},
    {"st", "stored", "", "_=aV", "store($1, $2)"},
    {"atom.add", "words", "", "V=aV",
     "polling_atomic($1, $2, [](auto a, auto b) { return wrapping(a) + wrapping(b); })"},
    {"atom.add", "floats halves", "", "V=aV",
     "atomic($1, $2, [at = $1](auto a, auto b) { return atomic_sum(at, a, b); })"},
    {"atom.min", "words", "", "V=aV",
     "atomic($1, $2, [](auto a, auto b) { return a < b ? a : b; })"},
    {"atom.max", "words", "", "V=aV",
     "atomic($1, $2, [](auto a, auto b) { return a < b ? b : a; })"},
    {"atom.min", "halves", "", "V=aV",
     "atomic($1, $2, [](auto a, auto b) { return extreme<0, false>(a, b); })"},
    {"atom.max", "halves", "", "V=aV",
     "atomic($1, $2, [](auto a, auto b) { return extreme<0, true>(a, b); })"},
    {"atom.and", "b32 b64", "", "V=aV", "atomic($1, $2, [](auto a, auto b) { return a & b; })"},
    {"atom.or", "b32 b64", "", "V=aV",
     "polling_atomic($1, $2, [](auto a, auto b) { return a | b; })"},
    {"atom.xor", "b32 b64", "", "V=aV", "atomic($1, $2, [](auto a, auto b) { return a ^ b; })"},
    {"atom.inc", "u32", "", "V=aV",
     "atomic($1, $2, [](auto a, auto b) { return a >= b ? 0 : a + 1; })"},
    {"atom.dec", "u32", "", "V=aV",
     "atomic($1, $2, [](auto a, auto b) { return a == 0 || a > b ? b : a - 1; })"},
    {"atom.exch", "b32 b64 b128", "", "V=aV", "exchanged($1, $2)"},
    {"atom.cas", "bits b128", "", "T=aTT", "compare_and_swap($1, $2, $3)"},
    {"cvta.to.shared", "u64", "", "l=l", "shared_offset($1)"},
    {"cvta.shared", "u64", "", "l=l", "raw(shared_address($1))"},
    {"cvta.to.global cvta.to.local cvta.to.const", "u64", "", "l=l", "$1"},
    {"cvta.global cvta.local cvta.const", "u64", "", "l=l", "$1"},
    {"isspacep.shared", "", "", "p=l", "is_shared($1)"},
    {"isspacep.global", "", "", "p=l", "!is_shared($1)"},
    {"cp.async.shared.global", "", "", "_=sgu", "copy_and_fill($1, $2, $3, false)"},
    {"cp.async.shared.global", "", "", "_=sgux", "copy_and_fill($1, $2, $3, $4)"},
    {"cp.async.commit_group", "", "", "_=", "ulpbench_watch_commit()"},
    {"cp.async.wait_group", "", "", "_=u", "ulpbench_watch_wait($1)"},
    {"cp.async.wait_all", "", "", "_=", "ulpbench_watch_wait(ulpbench::every_copy)"},
    {"cp.async.mbarrier.arrive", "b64", "", "_=s", "ulpbench_watch_wait(ulpbench::every_copy)"},
    {"cp.async.mbarrier.arrive.noinc", "b64", "", "_=s",
     "(ulpbench_watch_wait(ulpbench::every_copy), MemoryBarrier::at($1).arrive(1))"},

    // Warps.
    {"shfl.sync.up", "b32", "", "F=uuuu", "shuffle<Shuffle::up>($1, $2, $3, $4)"},
    {"shfl.sync.down", "b32", "", "F=uuuu", "shuffle<Shuffle::down>($1, $2, $3, $4)"},
    {"shfl.sync.bfly", "b32", "", "F=uuuu", "shuffle<Shuffle::butterfly>($1, $2, $3, $4)"},
    {"shfl.sync.idx", "b32", "", "F=uuuu", "shuffle<Shuffle::index>($1, $2, $3, $4)"},
    {"vote.sync.ballot", "b32", "", "u=pu", "ballot($1, $2)"},
    {"vote.sync.any", "pred", "", "p=pu", "ballot($1, $2) != 0"},
    {"vote.sync.all", "pred", "", "p=pu", "ballot(!$1, $2) == 0"},
    {"vote.sync.uni", "pred", "", "p=pu", "matching($1, $2).flag"},
    {"match.sync.any", "b32 b64", "", "u=Tu", "matching($1, $2).value"},
    {"match.sync.all", "b32 b64", "", "F=Tu", "all_matching($1, $2)"},
    {"redux.sync.add", "s32 u32", "", "u=uu",
     "reduced($1, $2, [](auto a, auto b) { return a + b; })"},
    {"redux.sync.min", "s32 u32", "", "T=Tu",
     "reduced($1, $2, [](auto a, auto b) { return a < b ? a : b; })"},
    {"redux.sync.max", "s32 u32", "", "T=Tu",
     "reduced($1, $2, [](auto a, auto b) { return a < b ? b : a; })"},
    {"redux.sync.and", "b32", "", "u=uu", "reduced($1, $2, [](auto a, auto b) { return a & b; })"},
    {"redux.sync.or", "b32", "", "u=uu", "reduced($1, $2, [](auto a, auto b) { return a | b; })"},
    {"redux.sync.xor", "b32", "", "u=uu", "reduced($1, $2, [](auto a, auto b) { return a ^ b; })"},
    {"activemask", "b32", "", "u=", "ulpbench_meet(0)"},
    {"elect.sync", "", "", "F=u", "elected($1)"},
    {"ldmatrix.sync.m8n8", "b16", "trans", "R=s", "load_tiles<$M, $N>($1)"},
    {"stmatrix.sync.m8n8", "b16", "trans", "_=sR", "store_tiles<$M>($1, $2)"},
    {"movmatrix.sync.m8n8.trans", "b16", "", "u=u", "transposed_tile($1)"},

    // Waiting.
    {"bar.warp.sync", "", "", "_=u", "ulpbench_meet($1)"},
    {"bar.sync barrier.sync", "", "", "_=u", "ulpbench_barrier()"},
    {"bar.sync barrier.sync", "", "", "_=uu", "counted_barrier($1, $2, true)"},
    {"bar.arrive barrier.arrive", "", "", "_=uu", "counted_barrier($1, $2, false)"},
    {"bar.red.popc barrier.red.popc", "u32", "", "u=up", "group_votes($2)"},
    {"bar.red.or barrier.red.or", "pred", "", "p=up", "group_votes($2) != 0"},
    {"bar.red.and barrier.red.and", "pred", "", "p=up", "group_votes(!$2) == 0"},
    {"mbarrier.init", "b64", "", "_=su", "MemoryBarrier::start($1, $2)"},
    {"mbarrier.inval", "b64", "", "_=s", ""},
    {"mbarrier.expect_tx", "b64", "", "_=su", "MemoryBarrier::at($1).await_bytes($2)"},
    {"mbarrier.complete_tx", "b64", "", "_=su", "MemoryBarrier::at($1).await_bytes(-long{$2})"},
    {"mbarrier.arrive", "b64", "", "l=s", "MemoryBarrier::at($1).arrive(1)"},
    {"mbarrier.arrive", "b64", "", "l=su", "MemoryBarrier::at($1).arrive($2)"},
    {"mbarrier.arrive.expect_tx", "b64", "", "l=su", "MemoryBarrier::at($1).arrive(1, 0, $2)"},
    {"mbarrier.arrive_drop", "b64", "", "l=s", "MemoryBarrier::at($1).arrive(1, 1)"},
    {"mbarrier.arrive_drop", "b64", "", "l=su", "MemoryBarrier::at($1).arrive($2, $2)"},
    {"mbarrier.arrive_drop.expect_tx", "b64", "", "l=su", "MemoryBarrier::at($1).arrive(1, 1, $2)"},
    {"mbarrier.pending_count", "b64", "", "u=l", "as<MemoryBarrier>($1).pending"},
    {"mbarrier.test_wait mbarrier.try_wait", "b64", "", "p=sl",
     "MemoryBarrier::at($1).has_ended(as<MemoryBarrier>($2).phase)"},
    {"mbarrier.try_wait", "b64", "", "p=slu",
     "MemoryBarrier::at($1).has_ended(as<MemoryBarrier>($2).phase)"},
    {"mbarrier.test_wait.parity mbarrier.try_wait.parity", "b64", "", "p=su",
     "MemoryBarrier::at($1).has_ended($2)"},
    {"mbarrier.try_wait.parity", "b64", "", "p=suu", "MemoryBarrier::at($1).has_ended($2)"},
    {"nanosleep", "u32", "", "_=u", "ulpbench_yield()"},
    {"trap", "", "", "_=", R"(ulpbench_refuse("it reaches a trap"))"},
};
// clang-format on

} // namespace

std::span<const Form> forms() {
    return table;
}

bool in_family(std::string_view list, std::string_view type) {
    return lists(list, type) || std::ranges::any_of(families, [&](const Family& family) {
               return lists(list, family.name) && lists(family.members, type);
           });
}

bool changes_nothing(std::string_view modifier) {
    return modifier.starts_with("L1::") || modifier.starts_with("L2::") ||
           lists("ca cg cs cv lu nc wb wt", modifier) ||
           lists("weak volatile relaxed acquire release acq_rel mmio cta cluster gpu sys",
                 modifier) ||
           lists("sync aligned approx full noftz noComplete", modifier);
}

} // namespace ulpbench::engine::ptx
