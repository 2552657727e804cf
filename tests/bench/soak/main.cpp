// Measures 1,000 good, crashing and hanging points in one session, and prints what it holds as it
// goes. It fails if a process, a descriptor or a temporary file is left behind.
#include "core/base/text.h"
#include "core/experiment/file/load.h"
#include "core/runner/session.h"
#include "tests/support/workspace.h"

#include <fmt/format.h>

#include <fstream>
#include <iterator>
#include <malloc.h>
#include <sqlite3.h>
#include <sys/prctl.h>

namespace ulpbench {
namespace {

constexpr const char* soak_experiment = R"(
budget = 0.001
precisions = ["f32"]
params.mode = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
data.y = { shape = [1], output = true, expected = [1] }
kernel = [{ name = "cpu", source = "k.cpp", entry = "k", args = ["mode", "y"] },
          { name = "opencl", source = "k.cl", entry = "k", args = ["mode", "y"], global = [1] }]
)";
constexpr const char* soak_body = "volatile real* y) { y[0] = 1; while (mode == 9 && y[0] > 0) {} "
                                  "if (mode == 4) y[(long)mode << 42] = 1; }";

std::size_t entry_count(const Path& folder) {
    return std::distance(std::filesystem::directory_iterator(folder), {});
}

std::size_t child_count() {
    std::size_t count = 0;
    for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task")) {
        std::ifstream children(thread.path() / "children");
        count += std::distance(std::istream_iterator<int>(children), {});
    }
    return count;
}

/// SQLite's share is apart, because its page cache grows with the store until it has 2 MB.
std::string memory_in_use() {
    double all_pages = 0;
    double resident_pages = 0;
    std::ifstream("/proc/self/statm") >> all_pages >> resident_pages;
    const auto sqlite = static_cast<double>(sqlite3_memory_used());
    return fmt::format("{} resident, {} of heap in SQLite and {} outside it",
                       format_bytes(4096 * resident_pages), format_bytes(sqlite),
                       format_bytes(static_cast<double>(mallinfo2().uordblks) - sqlite));
}

int soak() {
    prctl(PR_SET_CHILD_SUBREAPER, 1); // What a worker leaves running then becomes our child.
    const PrivateHome home;
    const Workspace space;
    space.write("k.cpp", std::string("void k(int mode, ") + soak_body);
    space.write("k.cl", std::string("__kernel void k(int mode, __global ") + soak_body);
    const RunRequest request{load_experiment(space.write("soak.toml", soak_experiment)),
                             {.devices = {"cpu", "opencl:portable"}, .timeout_s = 0.2}};
    const std::size_t descriptors = entry_count("/proc/self/fd");
    const std::size_t temporaries = entry_count(space.path().parent_path());
    {
        Store store(space.path() / "runs.db");
        Session session;
        std::map<std::string_view, int> statuses;
        for (int run = 1; run <= 50; ++run) {
            for (const Point& point : session.run(request, &store, {}, {}).run.points) {
                ++statuses[name_of(point.status)];
            }
            if (run % 10 == 0) {
                fmt::print("{} ok, {} crashed, {} timed out: {}, {} descriptors, {} workers\n",
                           statuses["ok"], statuses["crashed"], statuses["timeout"],
                           memory_in_use(), entry_count("/proc/self/fd"), child_count());
            }
        }
    }
    const std::array left{child_count(), entry_count("/proc/self/fd") - descriptors,
                          entry_count(space.path().parent_path()) - temporaries};
    fmt::print("Left behind: {} processes, {} descriptors, {} temporary folders\n", left[0],
               left[1], left[2]);
    return std::ranges::max(left) == 0 ? 0 : 1;
}

} // namespace
} // namespace ulpbench

int main() {
    return ulpbench::soak();
}
