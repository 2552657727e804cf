#include "core/engine/arithmetic/functions.h"

#include "core/engine/arithmetic/special_functions.h"

#include <quadmath.h>

#include <algorithm>

namespace ulpbench::engine {
namespace {

/// Orders and exponents beyond this give the same result as this.
int small_integer(Wide n) {
    return static_cast<int>(std::clamp<Wide>(n, -100000, 100000));
}

Wide fraction_of(Wide x) {
    int exponent = 0;
    return frexpq(x, &exponent);
}

Wide exponent_of(Wide x) {
    return x == 0 || finiteq(x) == 0 ? 0 : logbq(x) + 1;
}

Wide sign_of_gamma(Wide x) {
    if (isnanq(x) != 0 || (x < 0 && x == floorq(x))) {
        return 0;
    }
    return signbitq(x) != 0 && (x == 0 || fmodq(floorq(x), 2) != 0) ? -1 : 1;
}

Wide length(Wide x, Wide y, Wide z = 0, Wide w = 0) {
    const bool infinite = isinfq(x) != 0 || isinfq(y) != 0 || isinfq(z) != 0 || isinfq(w) != 0;
    return infinite ? __builtin_inf() : sqrtq(x * x + y * y + z * z + w * w);
}

/// The lesser, or the one that is no NaN. Minus zero is less than zero, as on GPUs.
Wide least(Wide x, Wide y) {
    return isnanq(y) != 0 || x < y || (x == y && signbitq(x) != 0) ? x : y;
}

/// libquadmath's own root can miss by one unit, which directed rounding would show.
Wide exact_root(Wide x) {
    return __builtin_sqrtf128(x);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ULPBENCH_FORMULA(formula)                                                                  \
    []([[maybe_unused]] Wide x, [[maybe_unused]] Wide y, [[maybe_unused]] Wide z,                  \
       [[maybe_unused]] Wide w) -> Wide { return formula; }
#define ULPBENCH_C(name, formula, cost)                                                            \
    { #name, ULPBENCH_FORMULA(formula), cost }
#define ULPBENCH_C1(name) ULPBENCH_C(name, name##q(x), 40)
#define ULPBENCH_OTHER(name, formula, cost)                                                        \
    { #name, ULPBENCH_FORMULA(formula), cost, false }
// NOLINTEND(bugprone-macro-parentheses)

const std::vector<MathFunction>& all_functions() {
    static const Wide half_turn = acosq(-1);
    static const Wide root_two = exact_root(2);
    static const std::vector<MathFunction> functions{
        ULPBENCH_OTHER(add, x + y, 1),
        ULPBENCH_OTHER(sub, x - y, 1),
        ULPBENCH_OTHER(mul, (x * y), 1),
        ULPBENCH_OTHER(div, x / y, 2),
        ULPBENCH_OTHER(neg, -x, 0),
        ULPBENCH_OTHER(convert, x, 0),
        ULPBENCH_C(fma, __builtin_fmaf128(x, y, z), 2),
        ULPBENCH_C(fabs, fabsq(x), 0),
        ULPBENCH_C(copysign, copysignq(x, y), 0),
        ULPBENCH_C(fmin, least(x, y), 1),
        ULPBENCH_C(fmax, -least(-x, -y), 1),
        ULPBENCH_C(fdim, fdimq(x, y), 2),
        ULPBENCH_C(ceil, ceilq(x), 1),
        ULPBENCH_C(floor, floorq(x), 1),
        ULPBENCH_C(trunc, truncq(x), 1),
        ULPBENCH_C(round, roundq(x), 1),
        ULPBENCH_C(rint, rintq(x), 2),
        ULPBENCH_C(fmod, fmodq(x, y), 8),
        ULPBENCH_C(remainder, remainderq(x, y), 12),
        ULPBENCH_OTHER(remquo_quotient, remainder_quotient(x, y), 30),
        ULPBENCH_C(ldexp, ldexpq(x, small_integer(y)), 1),
        ULPBENCH_C(logb, logbq(x), 1),
        ULPBENCH_OTHER(frexp_fraction, fraction_of(x), 1),
        ULPBENCH_OTHER(frexp_exponent, exponent_of(x), 1),
        ULPBENCH_C(sqrt, exact_root(x), 12),
        ULPBENCH_OTHER(rsqrt, 1 / exact_root(x), 14),
        ULPBENCH_C1(cbrt),
        ULPBENCH_OTHER(rcbrt, 1 / cbrtq(x), 40),
        ULPBENCH_C(hypot, hypotq(x, y), 20),
        ULPBENCH_OTHER(hypot3, length(x, y, z), 20),
        ULPBENCH_OTHER(hypot4, length(x, y, z, w), 20),
        ULPBENCH_OTHER(rhypot, 1 / length(x, y), 20),
        ULPBENCH_OTHER(rhypot3, 1 / length(x, y, z), 20),
        ULPBENCH_OTHER(rhypot4, 1 / length(x, y, z, w), 20),
        ULPBENCH_C(pow, powq(x, y), 80),
        ULPBENCH_OTHER(powr, power_of_positive(x, y), 80),
        ULPBENCH_OTHER(rootn, nth_root(x, y), 80),
        ULPBENCH_C1(exp),
        ULPBENCH_C1(exp2),
        ULPBENCH_C(exp10, powq(10, x), 80),
        ULPBENCH_C1(expm1),
        ULPBENCH_C1(log),
        ULPBENCH_C1(log2),
        ULPBENCH_C1(log10),
        ULPBENCH_C1(log1p),
        ULPBENCH_C1(sin),
        ULPBENCH_C1(cos),
        ULPBENCH_C1(tan),
        ULPBENCH_C1(asin),
        ULPBENCH_C1(acos),
        ULPBENCH_C1(atan),
        ULPBENCH_C(atan2, atan2q(x, y), 40),
        ULPBENCH_C1(sinh),
        ULPBENCH_C1(cosh),
        ULPBENCH_C1(tanh),
        ULPBENCH_C1(asinh),
        ULPBENCH_C1(acosh),
        ULPBENCH_C1(atanh),
        ULPBENCH_OTHER(sinpi, sin_pi(x), 50),
        ULPBENCH_OTHER(cospi, cos_pi(x), 50),
        ULPBENCH_OTHER(tanpi, tan_pi(x), 100),
        ULPBENCH_OTHER(asinpi, asinq(x) / half_turn, 40),
        ULPBENCH_OTHER(acospi, acosq(x) / half_turn, 40),
        ULPBENCH_OTHER(atanpi, atanq(x) / half_turn, 40),
        ULPBENCH_OTHER(atan2pi, atan2q(x, y) / half_turn, 40),
        ULPBENCH_C1(erf),
        ULPBENCH_C1(erfc),
        ULPBENCH_OTHER(erfinv, inverse_erf(x), 600),
        ULPBENCH_OTHER(erfcinv, inverse_erfc(x), 600),
        ULPBENCH_OTHER(erfcx, scaled_erfc(x), 120),
        ULPBENCH_OTHER(normcdf, erfcq(-x / root_two) / 2, 80),
        ULPBENCH_OTHER(normcdfinv, 0 - root_two * inverse_erfc(2 * x), 600),
        ULPBENCH_C(tgamma, tgammaq(x), 160),
        ULPBENCH_C(lgamma, lgammaq(x), 80),
        ULPBENCH_OTHER(lgamma_sign, sign_of_gamma(x), 10),
        ULPBENCH_C1(j0),
        ULPBENCH_C1(j1),
        ULPBENCH_C1(y0),
        ULPBENCH_C1(y1),
        ULPBENCH_C(jn, jnq(small_integer(x), y), 300),
        ULPBENCH_C(yn, ynq(small_integer(x), y), 300),
        ULPBENCH_OTHER(cyl_bessel_i0, bessel_i(0, x), 200),
        ULPBENCH_OTHER(cyl_bessel_i1, bessel_i(1, x), 200),
    };
    return functions;
}

} // namespace

const MathFunction* find_function(std::string_view name) {
    const auto found = std::ranges::find(all_functions(), name, &MathFunction::name);
    return found == all_functions().end() ? nullptr : &*found;
}

} // namespace ulpbench::engine
