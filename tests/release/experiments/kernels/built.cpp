#include "found.h"

static_assert(FROM_HEADER == 1 && FROM_OPTION == 1 && BY_KIND == 1 && BY_BOTH == 1);
static_assert(BY_PRECISION == 32 && WIDTH == 4 && SIZE == 2 && DEVICE == 0);
static_assert(sizeof(TEXT) == sizeof(float));

namespace keys {

template <class Number>
void product(const Number* a, const Number* b_transposed, Number* c) {
    for (int i = 0; i < 4; ++i) {
        const Number* row = a + i / 2 * 2;
        const Number* column = b_transposed + i % 2 * 2;
        c[i] = row[0] * column[0] + row[1] * column[1];
    }
}

} // namespace keys
