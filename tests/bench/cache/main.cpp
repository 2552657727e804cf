// What it costs to fill a cache: ten times the entries may take twelve times the CPU time.
#include "core/base/cache.h"
#include "tests/support/workspace.h"

#include <fmt/format.h>

#include <ctime>

namespace {

/// The cache holds half of the entries, so that making room counts too.
double seconds_to_fill(std::size_t entries) {
    const std::string contents(968, 'x');
    const ulpbench::Cache cache(std::to_string(entries), entries * 500);
    const std::clock_t start = std::clock();
    for (std::size_t entry = 0; entry < entries; ++entry) {
        if (!cache.find(std::to_string(entry))) {
            cache.store(std::to_string(entry), {contents});
        }
    }
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

} // namespace

int main() {
    const ulpbench::PrivateHome home;
    const double few = seconds_to_fill(3000);
    const double many = seconds_to_fill(30'000);
    fmt::print("3,000 entries: {:.2f} s of CPU; 30,000: {:.2f} s; {:.1f} times as much\n", few,
               many, many / few);
    return many > 12 * few ? 1 : 0;
}
