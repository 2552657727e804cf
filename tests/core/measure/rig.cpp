#include "tests/core/measure/rig.h"

#include "core/experiment/file/load.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

std::string kernel_text(Backend backend, const std::string& body) {
    switch (backend) {
    case Backend::opencl:
        return "__kernel void k(int n, __global real* x, __global real* y) {\n"
               "int i = get_global_id(0);\nif (i >= n) return;\n" +
               body + "\n}\n";
    case Backend::cuda:
    case Backend::emulator:
        return "__global__ void k(int n, real* x, real* y) {\n"
               "int i = blockIdx.x * blockDim.x + threadIdx.x;\nif (i >= n) return;\n" +
               body + "\n}\n";
    default:
        return "#include <math.h>\n#include <stdio.h>\n"
               "void k(int n, real* x, real* y) { for (int i = 0; i < n; ++i) {\n" +
               body + "\n}}\n";
    }
}

std::string selector_of(Backend backend) {
    return backend == Backend::opencl
               ? environment_variable("ULPBENCH_TEST_OPENCL").value_or("opencl:portable")
               : fmt::format("{}:0", name_of(backend));
}

} // namespace

Session& shared_session() {
    static Session session;
    return session;
}

RunRequest request_for(const Workspace& space, Backend backend, const Case& given) {
    std::string text = fmt::format("budget = 0.01\n[params]\nn = [{}]\n"
                                   "[data.x]\nshape = ['n']\n{}\n"
                                   "[data.y]\nshape = ['n']\noutput = true\n{}\n",
                                   given.sizes, given.x, given.y);
    if (!given.reference.empty()) {
        space.write("truth.cpp", "#include <math.h>\nreal truth(int i, int n, const real* x) { "
                                 "return " +
                                     given.reference + "; }\n");
        text += "[reference]\nsource = 'truth.cpp'\nentry = 'truth'\nargs = ['n', 'x']\n"
                "element = true\n";
    }
    const std::array endings{".cpp", ".cl", ".cu", ".cu"};
    for (const auto& [name, body] : given.bodies) {
        const std::string file = name + endings.at(static_cast<std::size_t>(backend));
        space.write(file, kernel_text(backend, body));
        text += fmt::format(
            "[[kernel]]\nsource = '{}'\nentry = 'k'\nargs = ['n', 'x', 'y']\n{}{}\n", file,
            backend == Backend::cpu ? "" : "global = ['n']\nlocal = [32]\n", given.kernel_keys);
    }
    RunRequest request{load_experiment(space.write("case.toml", text)), given.settings};
    if (request.settings.devices.empty()) {
        request.settings.devices = {selector_of(backend)};
    }
    return request;
}

void replace_file(RunRequest& request, const std::string& file, const std::string& text) {
    Snapshot snapshot = request.loaded->snapshot;
    snapshot.files.at(file) = text;
    request.loaded = parse_experiment(std::move(snapshot));
}

std::vector<Point> measure_case(Backend backend, const Case& given, Session& session) {
    const Workspace space;
    return session.run(request_for(space, backend, given), nullptr, {}, {}).run.points;
}

std::string finding_text(const Point& point, FindingCode code) {
    const auto found = std::ranges::find(point.findings, code, &Finding::code);
    return found == point.findings.end() ? "" : found->message;
}

const ErrorMetrics& metrics_of(const Point& point) {
    if (point.outputs.empty() || !point.outputs[0].second.metrics) {
        throw std::runtime_error("the point was not checked: " + point.message);
    }
    return *point.outputs[0].second.metrics;
}

void OnEachBackend::SetUp() {
    try {
        shared_session().device(selector_of(GetParam()), {});
    } catch (const Error& failure) {
        ASSERT_EQ(GetParam(), Backend::cuda) << failure.what();
        GTEST_SKIP() << failure.what();
    }
}

std::string backend_test_name(const testing::TestParamInfo<Backend>& info) {
    return std::string(name_of(info.param));
}

} // namespace ulpbench
