// What a warm point costs from request to result: here, over SSH, and in a Slurm job behind SSH.
#include "core/experiment/file/load.h"
#include "core/inspect/chosen_point.h"
#include "core/remote/hosts.h"
#include "tests/support/cluster.h"

#include <benchmark/benchmark.h>

namespace ulpbench {
namespace {

void warm_point(benchmark::State& state, const std::string& device) {
    RunRequest request{load_experiment(locate_experiment("matmul"))};
    request.settings = {{device}, {Precision::f32}, {"library"}, {{"n", {64}}}};
    Session session;
    MeasureJob job = choose_point(session, request, PointPreference::any_source, nullptr, {}).job;
    // The least sampling, so that its varying length does not hide the rest.
    job.budget_s = 0;
    session.perform(job, {});
    for ([[maybe_unused]] auto round : state) {
        if (session.perform(job, {}).status != Status::ok) {
            state.SkipWithError("the point failed");
        }
    }
}

} // namespace
} // namespace ulpbench

int main(int count, char** arguments) {
    using namespace ulpbench;
    benchmark::Initialize(&count, arguments);
    const PrivateHome home;
    Cluster cluster;
    if (!cluster.slurm_failure().empty()) {
        std::fprintf(stderr, "Skipped: %s\n", cluster.slurm_failure().c_str());
        return 1;
    }
    add_host({"ssh", "box"});
    add_host({"slurm", "box", ""});
    for (const char* device : {"cpu", "ssh/cpu", "slurm/cpu"}) {
        benchmark::RegisterBenchmark(device, warm_point, device)
            ->Iterations(100)
            ->Unit(benchmark::kMillisecond)
            ->UseRealTime();
    }
    benchmark::RunSpecifiedBenchmarks();
}
