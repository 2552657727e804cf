#include <bit>
#include <math.h>

#define FUNCTION static
#define FROM_BITS std::bit_cast<float>
#include "ulp_error.h"

void search(int bits, real* worst_ulp) {
#pragma omp parallel for schedule(dynamic, 16)
    for (unsigned bucket = 0; bucket < 4096; ++bucket) {
        real worst = 0;
        for (unsigned part = 0; part < inputs_per_bucket(bits); ++part) {
            worst = fmax(worst, ulp_error(bit_pattern(bucket, part, bits)));
        }
        worst_ulp[bucket] = worst;
    }
}
