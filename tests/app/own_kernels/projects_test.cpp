// The folders of projects/ hold kernels as other projects write them, several to each problem.
#include "core/engine/engine.h"
#include "tests/support/run_json.h"

#include "core/backends/binding.h"
#include "core/experiment/file/load.h"
#include "core/reference/reference.h"

#ifdef ULPBENCH_NVRTC
#include "core/backends/cuda/nvrtc/nvrtc_compiler.h"
#include "core/languages/cuda/cuda.h"
#endif

namespace ulpbench {
namespace {

Path project_folder(const std::string& name) {
    return source_folder() / "tests/app/own_kernels/projects" / name;
}

class Project : public testing::TestWithParam<const char*> {
protected:
    Problem first_problem() const {
        Params params;
        for (const auto& [name, values] : experiment.params) {
            params.emplace_back(name, values.front());
        }
        return {experiment, params};
    }

    Path folder = project_folder(GetParam());
    Experiment experiment =
        load_experiment(folder / "experiment.toml", {}, engine::list_kernels)->experiment;
};

class CudaProject : public Project {};

TEST_P(Project, RunsAsItIsAtBothPrecisions) {
    const Json run = run_json({}, {folder, "--device", "cpu", "--device", pocl_device});
    expect_all_ok(run, 2);
    for (const Json& point : run["points"]) {
        for (const Json& output : point["outputs"]) {
            EXPECT_LT(output["scaled"], point["precision"] == "f64" ? 1e-14 : 1e-5) << point;
        }
    }
}

TEST_P(CudaProject, RunsOnTheGpu) {
    if (!has_cuda_device()) {
        GTEST_SKIP() << "needs a CUDA device";
    }
    expect_all_ok(run_json({}, {folder, "--device", "cuda"}), 2);
}

TEST_P(CudaProject, CompilesWithTheArgumentsThatItIsGiven) {
#ifdef ULPBENCH_NVRTC
    const DeviceInfo gpu{.driver = {Backend::cuda}, .kind = DeviceKind::gpu};
    const Problem problem = first_problem();
    for (const Kernel& kernel : experiment.kernels) {
        for (const Precision precision : {Precision::f32, Precision::f64}) {
            if (kernel.language != &cuda_language()) {
                continue;
            }
            const Call call = plan_call(problem, kernel, gpu, precision, element_type(precision));
            const PreparedSource source =
                prepare_source(call.source, precision, false, engine::source_reader());
            const cuda::Cubin cubin =
                cuda::Nvrtc().compile({source.text, source.entries, call.options}, 75);
            const BufferAccess no_memory{{}, [](std::size_t) { return Array(); }};
            EXPECT_NO_THROW(bind_launch(problem, call, call.launches.at(0),
                                        cubin.kernels.at(0).parameters, no_memory));
        }
    }
#else
    GTEST_SKIP() << "needs the CUDA Toolkit";
#endif
}

/// The first kernel's reference has been held to a real driver, so this vouches for the others.
TEST_P(CudaProject, WidensToTheSameAnswerInEveryLanguage) {
    std::vector<const Data*> outputs;
    for (const Data& data : experiment.data) {
        if (data.is_output() && data.fields.empty() && !data.expected) {
            outputs.push_back(&data);
        }
    }
    std::map<std::string, Answer> first;
    for (const Kernel& kernel : experiment.kernels) {
        experiment.reference_kernel = kernel.name;
        const Reference reference =
            find_reference({first_problem(), Precision::f64, outputs, kernel.name, {[](auto&) {}}});
        ASSERT_TRUE(reference.is_complete()) << reference.findings.at(0).message;
        ASSERT_EQ(reference.outputs.begin()->second.kernel, kernel.name);
        first = first.empty() ? reference.outputs : first;
        for (const auto& [name, output] : first) {
            for (std::size_t index = 0; index < output.values->size(); ++index) {
                const Wide gap =
                    reference.outputs.at(name).values->at(index) - output.values->at(index);
                ASSERT_NEAR(static_cast<double>(gap), 0, 1e-28)
                    << kernel.name << ' ' << name << ' ' << index;
            }
        }
    }
}

const auto named_by_folder = [](const auto& project) { return std::string(project.param); };

INSTANTIATE_TEST_SUITE_P(, Project,
                         testing::Values("diffusion", "norm", "particles", "blur", "sparse",
                                         "shading"),
                         named_by_folder);
INSTANTIATE_TEST_SUITE_P(, CudaProject, testing::Values("diffusion", "norm", "particles", "blur"),
                         named_by_folder);

} // namespace
} // namespace ulpbench
