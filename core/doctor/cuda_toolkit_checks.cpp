// What CUDA needs beside its driver.
#include "core/base/text.h"
#include "core/doctor/advice.h"
#include "core/doctor/areas.h"
#include "core/source/offload.h"

#include <fmt/format.h>

namespace ulpbench::doctor {
namespace {

constexpr std::string_view offload_trial = R"(#include <omp.h>
#include <stdio.h>
int main() {
    int on_host = 1;
#pragma omp target map(from : on_host)
    on_host = omp_is_initial_device();
    fputs(on_host ? "host" : "device", stdout);
}
)";

Check missing_builtins(const Examination& examination, const Answers& nvrtc) {
    const std::string folder = Path(nvrtc.first("file")).parent_path();
    const std::string path = examination.system.variable("LD_LIBRARY_PATH").value_or("");
    const Environment beside{{"LD_LIBRARY_PATH", path.empty() ? folder : folder + ":" + path}};
    Fix fix = install(examination.system, Package::cuda_toolkit);
    fix.advice +=
        " libnvrtc and libnvrtc-builtins must both be version " + nvrtc.first("version") + ".";
    if (examination.probe({"nvrtc"}, beside).first("result") == "0") {
        fix = change_environment("It lies beside NVRTC; put that folder on the library path.",
                                 beside);
    }
    return {"cuda.nvrtc",
            Health::failed,
            Cause::nvrtc_builtins,
            "NVRTC cannot open its companion library, so CUDA kernels cannot be compiled.",
            {nvrtc.first("path"), nvrtc.first("log")},
            fix};
}

std::optional<Check> unknown_architecture(const Answers& nvrtc, const Answers& driver) {
    const Lines known = nvrtc.all("architecture");
    const Lines needed = driver.all("architecture");
    const auto is_unknown = [&](const std::string& one) { return !contains(known, one); };
    const auto first = std::ranges::find_if(needed, is_unknown);
    if (first == needed.end() || known.empty()) {
        return std::nullopt;
    }
    const bool is_old = std::stoi(*first) < std::stoi(known.front());
    return Check{
        "cuda.nvrtc",
        std::ranges::all_of(needed, is_unknown) ? Health::failed : Health::warning,
        Cause::nvrtc_architecture,
        fmt::format("NVRTC {} does not compile for {}.", nvrtc.first("version"),
                    driver.all("device").at(first - needed.begin())),
        {nvrtc.first("path"),
         fmt::format("the GPU is sm_{}, and NVRTC knows sm_{}", *first, fmt::join(known, ", "))},
        {is_old ? "Install an older CUDA Toolkit in place of this one: version 12 compiles for "
                  "sm_50 and up, and version 11 for sm_35 and up."
                : "Install a newer CUDA Toolkit."}};
}

Check check_nvrtc(const Examination& examination, const Answers& driver) {
    const Answers nvrtc = examination.probe({"nvrtc"});
    if (nvrtc.first("log").find("builtins") != std::string::npos) {
        return missing_builtins(examination, nvrtc);
    }
    if (nvrtc.first("result") != "0") {
        Fix fix = install(examination.system, Package::cuda_toolkit);
        fix.advice += " If you have it, set CUDA_HOME to its folder, or load its module.";
        return {"cuda.nvrtc",
                Health::failed,
                Cause::no_nvrtc,
                "The driver works, but NVRTC, which compiles CUDA kernels, is missing or broken.",
                {nvrtc.failure.empty() ? nvrtc.first("log") : nvrtc.failure},
                fix};
    }
    return unknown_architecture(nvrtc, driver)
        .value_or(Check{"cuda.nvrtc",
                        Health::ok,
                        {},
                        "NVRTC " + nvrtc.first("version") + " compiles CUDA kernels.",
                        {nvrtc.first("path")}});
}

Check check_offload(const Examination& examination, const Answers& driver) {
    Lines command = offload_options(std::stoi(driver.first("architecture")));
    command.insert(command.begin(), {"g++", "-fopenmp"});
    TrialProgram trial = examination.try_program(command, offload_trial);
    if (trial.output == "device") {
        return {"cuda.offload",
                Health::ok,
                {},
                "OpenMP target regions run on the GPU.",
                trial.evidence};
    }
    if (trial.works) {
        trial.evidence.emplace_back("a trial region ran on the host");
    }
    return {
        "cuda.offload",
        Health::warning,
        Cause::no_offload,
        "g++ cannot put OpenMP target regions on the GPU. CUDA and OpenCL kernels do not need it.",
        trial.evidence,
        install(examination.system, Package::offload)};
}

} // namespace

Checks check_cuda_toolkit(const Examination& examination, const Answers& driver) {
    auto offload =
        std::async(std::launch::async, [&] { return check_offload(examination, driver); });
    return {check_nvrtc(examination, driver),
            examination.baseline("cuda.baseline", "cuBLAS", {"toolkit", "libcublas"},
                                 install(examination.system, Package::cuda_toolkit)),
            offload.get()};
}

} // namespace ulpbench::doctor
