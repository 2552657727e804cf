// Without rounding, every kernel of a bundled experiment gives that experiment's true answer.
#include "core/base/paths.h"
#include "core/experiment/file/load.h"
#include "core/experiment/plan/sweep.h"
#include "core/reference/wide.h"
#include "tests/core/reference/pairs_rig.h"
#include "tests/support/workspace.h"

#include <gtest/gtest.h>

#include <cmath>

namespace ulpbench {
namespace {

std::vector<std::string> bundled_names() {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(shared_folder("kernels"))) {
        if (entry.is_directory()) {
            names.push_back(entry.path().filename());
        }
    }
    std::ranges::sort(names);
    return names;
}

/// A reference in Python has too few digits for this test, so the first kernel stands in for it.
/// The catalogue's tests hold each kernel to that reference. Such sizes are meant for a GPU.
Experiment for_the_engine(Experiment experiment) {
    if (experiment.written_reference && experiment.written_reference->is_interpreted()) {
        experiment.written_reference.reset();
        for (auto& [name, values] : experiment.params) {
            values = {std::min(values.front(), 16.0)};
        }
    }
    return experiment;
}

Problem first_problem(const Experiment& experiment) {
    Problem problem(experiment, sweep_params(experiment, {}).front());
    for (const Kernel& step : experiment.set_up) {
        for (auto& [name, values] : run_set_up_widened(problem, step)) {
            problem.provide(name, is_floating(values.type()) ? values.converted(ElementType::f64)
                                                             : values);
        }
    }
    return problem;
}

/// The largest difference over the largest value, of the elements that both have.
double scaled_gap(const TrueOutput& widened, const Answer& truth) {
    double gap = 0;
    double size = 0;
    std::size_t compared = 0;
    for (std::size_t at = 0; at < widened.values.size(); at += 1 + widened.values.size() / 5000) {
        std::size_t position = widened.indices ? (*widened.indices)[at] : at;
        if (truth.indices) {
            const auto found = std::ranges::lower_bound(*truth.indices, position);
            if (found == truth.indices->end() || *found != position) {
                continue;
            }
            position = found - truth.indices->begin();
        }
        const Wide value = widened.values.at(at);
        const Wide wanted = truth.values->at(position);
        const auto difference = std::abs(static_cast<double>(value - wanted));
        const bool both_nan =
            std::isnan(static_cast<double>(value)) && std::isnan(static_cast<double>(wanted));
        gap = value == wanted || both_nan ? gap
              : std::isnan(difference)    ? HUGE_VAL
                                          : std::max(gap, difference);
        size = std::isfinite(static_cast<double>(wanted))
                   ? std::max(size, std::abs(static_cast<double>(wanted)))
                   : size;
        ++compared;
    }
    EXPECT_GT(compared, 0);
    return gap == 0 ? 0 : gap / size;
}

class Bundled : public testing::TestWithParam<std::string> {
    Workspace cache_;
};

TEST_P(Bundled, KernelsAgreeWithTheTrueAnswerWhenWidened) {
    const SharedExperiment loaded = load_experiment(
        shared_folder("kernels") / GetParam() / "experiment.toml", {}, engine::list_kernels);
    const Experiment experiment = for_the_engine(loaded->experiment);
    const Problem problem = first_problem(experiment);
    const Attempts attempts{[](const std::string&) {}};
    for (const Kernel& kernel : experiment.kernels) {
        if (kernel.is_library() || kernel.is_interpreted()) {
            continue;
        }
        SCOPED_TRACE(kernel.name);
        const Precision precision = *std::ranges::find_if(
            experiment.precisions, [&](Precision one) { return kernel.runs_at(one); });
        const Emulation emulation = plan_emulation(problem, kernel, precision, precision, {});
        if (kernel.name == "cuda-split" ||
            kernel.name == "cuda-residues") { // It needs Hopper's bulk copy engine.
            EXPECT_THROW(compute_wide(problem, emulation, attempts, check_budget), Error);
            continue;
        }
        const Reference truth =
            find_reference({problem, precision, emulation.call.outputs, {}, attempts});
        const Computed widened = compute_wide(problem, emulation, attempts, check_budget);
        if (kernel.name.ends_with("-naive") || &kernel == &experiment.kernels.front()) {
            EXPECT_LT(gap_of_pairs(problem, emulation, nullptr, true).value_or(0), 1e-20);
        }
        EXPECT_EQ(widened.outputs.size(), emulation.call.outputs.size());
        for (const auto& [name, output] : widened.outputs) {
            const Answer& answer = truth.outputs.at(name);
            ASSERT_EQ(answer.kind, experiment.written_reference ? ReferenceKind::written
                                                                : ReferenceKind::widened);
            // The FFT's twiddles are inputs, which are rounded. "dropped" is there to be wrong.
            EXPECT_EQ(scaled_gap(output, answer) < (GetParam() == "fft" ? 1e-6 : 1e-24),
                      !kernel.name.ends_with("-dropped"))
                << scaled_gap(output, answer);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Widening, Bundled, testing::ValuesIn(bundled_names()),
                         [](const auto& test) {
                             std::string name = test.param;
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

} // namespace
} // namespace ulpbench
