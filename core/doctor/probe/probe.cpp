// The functions are declared here by hand, so that a build without the vendors' headers can still
// say what is wrong with their libraries.
#include "core/doctor/probe/probe.h"

#include "core/backends/support.h"
#include "core/base/error.h"
#include "core/base/shared_library.h"
#include "core/base/text.h"

#include <filesystem>
#include <iostream>
#include <span>

namespace ulpbench::doctor {
namespace {

/// At once, since the next call may crash or never return.
void answer(std::string_view key, std::string value) {
    std::ranges::replace(value, '\n', ' ');
    std::cout << '\n' << probe_mark << key << ' ' << value << '\n' << std::flush;
}

SharedLibrary load_and_name(const std::vector<std::string>& names) {
    const SharedLibrary library(names);
    answer("path", library.path());
    answer("file", std::filesystem::weakly_canonical(library.path()));
    return library;
}

void probe_opencl() {
    constexpr std::uint64_t all_devices = 0xFFFFFFFF;
    constexpr unsigned device_name = 0x102B;
    constexpr unsigned most = 64;
    const SharedLibrary loader = load_and_name({"libOpenCL.so.1"});
    std::array<void*, most> platforms{};
    unsigned platform_count = 0;
    loader.get<int(unsigned, void**, unsigned*)>("clGetPlatformIDs")(most, platforms.data(),
                                                                     &platform_count);
    for (void* platform : std::span(platforms).first(std::min(platform_count, most))) {
        std::array<void*, most> devices{};
        unsigned count = 0;
        loader.get<int(void*, std::uint64_t, unsigned, void**, unsigned*)>("clGetDeviceIDs")(
            platform, all_devices, most, devices.data(), &count);
        for (void* device : std::span(devices).first(std::min(count, most))) {
            std::array<char, 1024> name{};
            loader.get<int(void*, unsigned, std::size_t, void*, std::size_t*)>("clGetDeviceInfo")(
                device, device_name, name.size() - 1, name.data(), nullptr);
            answer("device", name.data());
        }
    }
}

void probe_cuda() {
    constexpr int capability_major = 75;
    constexpr int capability_minor = 76;
    const SharedLibrary driver = load_and_name({"libcuda.so.1"});
    const int result = driver.get<int(unsigned)>("cuInit")(0);
    answer("result", std::to_string(result));
    if (result != 0) {
        return;
    }
    int count = 0;
    driver.get<int(int*)>("cuDeviceGetCount")(&count);
    for (int index = 0; index < count; ++index) {
        int device = 0;
        driver.get<int(int*, int)>("cuDeviceGet")(&device, index);
        const auto attribute = [&](int which) {
            int value = 0;
            driver.get<int(int*, int, int)>("cuDeviceGetAttribute")(&value, which, device);
            return value;
        };
        std::array<char, 256> name{};
        driver.get<int(char*, int, int)>("cuDeviceGetName")(name.data(), name.size() - 1, device);
        answer("device", name.data());
        answer("architecture",
               std::to_string(10 * attribute(capability_major) + attribute(capability_minor)));
    }
}

void probe_nvrtc() {
    const SharedLibrary nvrtc = load_and_name(toolkit_library_names("libnvrtc"));
    int major = 0;
    int minor = 0;
    nvrtc.get<int(int*, int*)>("nvrtcVersion")(&major, &minor);
    answer("version", std::to_string(major) + "." + std::to_string(minor));
    int count = 0;
    nvrtc.get<int(int*)>("nvrtcGetNumSupportedArchs")(&count);
    std::vector<int> architectures(count);
    nvrtc.get<int(int*)>("nvrtcGetSupportedArchs")(architectures.data());
    for (const int architecture : architectures) {
        answer("architecture", std::to_string(architecture));
    }
    // Only compiling makes NVRTC open its companion library.
    void* program = nullptr;
    nvrtc.get<int(void**, const char*, const char*, int, void*, void*)>("nvrtcCreateProgram")(
        &program, "__global__ void trial() {}", "trial.cu", 0, nullptr, nullptr);
    const int result =
        nvrtc.get<int(void*, int, void*)>("nvrtcCompileProgram")(program, 0, nullptr);
    std::size_t size = 0;
    nvrtc.get<int(void*, std::size_t*)>("nvrtcGetProgramLogSize")(program, &size);
    std::vector<char> log(size + 1);
    nvrtc.get<int(void*, char*)>("nvrtcGetProgramLog")(program, log.data());
    answer("log", log.data());
    answer("result", std::to_string(result));
}

} // namespace

void answer_probe(const std::vector<std::string>& words) {
    try {
        if (words.size() == 2 && words[0] == "library") {
            load_and_name({words[1]});
        } else if (words.size() == 2 && words[0] == "toolkit") {
            load_and_name(toolkit_library_names(words[1]));
        } else if (words == std::vector<std::string>{"opencl"}) {
            probe_opencl();
        } else if (words == std::vector<std::string>{"cuda"}) {
            probe_cuda();
        } else if (words == std::vector<std::string>{"nvrtc"}) {
            probe_nvrtc();
        } else {
            throw Error(ErrorCode::usage, "there is no such probe");
        }
    } catch (const std::exception& failure) {
        answer("error", failure.what());
    }
    std::_Exit(0);
}

} // namespace ulpbench::doctor
