#include "core/engine/arithmetic/special_functions.h"

#include <quadmath.h>

namespace ulpbench::engine {
namespace {

constexpr Wide negligible = 0x1p-116;

Wide pi() {
    static const Wide value = acosq(-1);
    return value;
}

/// Newton's method, from a start on the side from which it converges.
template <class Step>
Wide refined(Wide x, const Step& step) {
    for (int round = 0; round < 100; ++round) {
        const Wide change = step(x);
        x += change;
        if (!(fabsq(change) > 0x1p-70 * fabsq(x))) {
            break;
        }
    }
    return x;
}

} // namespace

Wide sin_pi(Wide x) {
    const Wide turn = remainderq(x, 2);
    const Wide folded = fabsq(turn) > 0.5 ? copysignq(1, turn) - turn : turn;
    return folded == 0 ? copysignq(0, x) : sinq(pi() * folded);
}

Wide cos_pi(Wide x) {
    return sinq(pi() * (0.5 - fabsq(remainderq(x, 2))));
}

Wide tan_pi(Wide x) {
    return sin_pi(x) / cos_pi(x);
}

Wide power_of_positive(Wide x, Wide y) {
    const bool undefined = x < 0 || isnanq(x) != 0 || isnanq(y) != 0 ||
                           (y == 0 && (x == 0 || isinfq(x) != 0)) || (x == 1 && isinfq(y) != 0);
    return undefined ? nanq("") : powq(fabsq(x), y);
}

Wide nth_root(Wide x, Wide n) {
    const bool odd = fmodq(n, 2) != 0;
    if (n == 0 || (x < 0 && !odd)) {
        return nanq("");
    }
    const Wide root = powq(fabsq(x), 1 / n);
    return odd ? copysignq(root, x) : root;
}

Wide remainder_quotient(Wide x, Wide y) {
    constexpr Wide period = 0x1p30;
    const Wide reduced = fmodq(fabsq(x), period * fabsq(y));
    const Wide quotient = rintq((reduced - remainderq(reduced, fabsq(y))) / fabsq(y));
    return (x < 0) != (y < 0) ? -fmodq(quotient, period) : fmodq(quotient, period);
}

Wide inverse_erf(Wide y) {
    if (!(fabsq(y) <= 0.5)) {
        return copysignq(inverse_erfc(1 - fabsq(y)), y);
    }
    const Wide slope = sqrtq(pi()) / 2;
    return y == 0 ? y
                  : refined(slope * y, [&](Wide x) { return (y - erfq(x)) * slope * expq(x * x); });
}

Wide inverse_erfc(Wide y) {
    if (!(y >= 0 && y <= 2)) {
        return nanq("");
    }
    if (y >= 0.5) {
        return y <= 1.5 ? inverse_erf(1 - y) : -inverse_erfc(2 - y);
    }
    // The logarithm of erfc is nearly a parabola, where erfc itself is too steep.
    const Wide target = logq(y);
    return y == 0 ? -target : refined(sqrtq(-target), [&](Wide x) {
        const Wide scaled = scaled_erfc(x);
        return (logq(scaled) - x * x - target) * scaled * sqrtq(pi()) / 2;
    });
}

Wide scaled_erfc(Wide x) {
    if (!(x > 12)) {
        return expq(x * x) * erfcq(x);
    }
    Wide sum = 1;
    Wide term = 1;
    for (int k = 1; fabsq(term) > negligible; ++k) {
        term *= -(2 * k - 1) / (2 * x * x);
        sum += term;
    }
    return sum / (x * sqrtq(pi()));
}

Wide bessel_i(int order, Wide x) {
    const Wide size = fabsq(x);
    Wide sum = 1;
    Wide term = 1;
    if (finiteq(x) == 0) {
        sum = size;
    } else if (size < 60) {
        for (int k = 1; term > negligible * sum; ++k) {
            term *= size * size / (4 * k * (k + order));
            sum += term;
        }
        sum *= order == 0 ? 1 : size / 2;
    } else {
        for (int k = 1; fabsq(term) > negligible; ++k) {
            term *= ((2 * k - 1) * (2 * k - 1) - 4 * order) / (8 * k * size);
            sum += term;
        }
        sum *= expq(size) / sqrtq(2 * pi() * size);
    }
    return order == 0 ? sum : copysignq(sum, x);
}

} // namespace ulpbench::engine
