#include "core/backends/cpu/programs.h"
#include "core/backends/host/host_code.h"
#include "core/backends/library.h"
#include "core/base/clock.h"
#include "core/base/machine.h"

#include <fmt/format.h>

namespace ulpbench::cpu {
namespace {

/// With measured plans. Threads slow a short transform down, so it is planned both for one core and
/// for all, and the faster plan is kept.
class Fftw : public LibraryProgram {
public:
    /// The library for OpenMP brings the plain one along.
    explicit Fftw(Precision precision)
        : LibraryProgram(Routine::fft, precision,
                         {precision == Precision::f64 ? "libfftw3_omp.so.3" : "libfftw3f_omp.so.3"},
                         "FFTW (libfftw3-single3 and libfftw3-double3)"),
          execute_(function<void(void*, void*, void*)>("execute_dft")) {
        function<int()>("init_threads")();
    }

    Elapsed run(const std::vector<BoundLaunch>& launches, std::size_t repeats) override {
        const VectorArguments call(launches.at(0));
        const auto& input = static_cast<HostBuffer&>(*call.input);
        const auto& output = static_cast<HostBuffer&>(*call.output);
        Plan& plan = plans_[{call.n, &input == &output}];
        if (!plan) {
            plan = best_plan(call.n, input.size(), &input == &output);
        }
        const Stopwatch watch;
        for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
            execute_(plan.get(), input.data(), output.data());
        }
        return {watch.seconds()};
    }

private:
    using Plan = std::shared_ptr<void>;

    template <class Function>
    Function* function(const char* name) const {
        return library().get<Function>(fmt::format("fftw{}_{}", is_f64() ? "" : "f", name));
    }

    /// Planning overwrites its arrays, so it gets others.
    Plan best_plan(int n, std::size_t bytes, bool is_in_place) const {
        constexpr int forward = -1;
        constexpr unsigned measure = 0;
        const HostBuffer input(bytes, 0);
        const HostBuffer other(bytes, 0);
        void* const output = (is_in_place ? input : other).data();
        Plan best;
        double least_s = HUGE_VAL;
        for (const int threads : {1, static_cast<int>(core_count())}) {
            function<void(int)>("plan_with_nthreads")(threads);
            const Plan plan(function<void*(int, void*, void*, int, unsigned)>("plan_dft_1d")(
                                n, input.data(), output, forward, measure),
                            function<void(void*)>("destroy_plan"));
            for (int trial = 0; trial < 9; ++trial) {
                const double seconds =
                    seconds_taken([&] { execute_(plan.get(), input.data(), output); });
                best = seconds < least_s ? plan : best;
                least_s = std::min(least_s, seconds);
            }
        }
        return best;
    }

    void (*execute_)(void*, void*, void*);
    std::map<std::pair<int, bool>, Plan> plans_; ///< By length, and whether it is in place.
};

} // namespace

std::unique_ptr<Program> fftw(Precision precision) {
    return std::make_unique<Fftw>(precision);
}

} // namespace ulpbench::cpu
