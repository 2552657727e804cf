// What the vendor libraries' matrix products have in common.
#pragma once

#include "core/backends/binding.h"
#include "core/base/shared_library.h"

namespace ulpbench {

/// c (m x n) = a (m x k) times b (k x n), all row-major.
struct GemmArguments {
    int m;
    int n;
    int k;
    Buffer* a;
    Buffer* b;
    Buffer* c;

    explicit GemmArguments(const BoundLaunch& launch)
        : m(value_of<int>(launch.arguments.at(0))), n(value_of<int>(launch.arguments.at(1))),
          k(value_of<int>(launch.arguments.at(2))), a(launch.arguments.at(3).buffer),
          b(launch.arguments.at(4).buffer), c(launch.arguments.at(5).buffer) {}
};

class LibraryGemm : public Program {
public:
    /// `install` names what provides the library, for the message if it is missing.
    LibraryGemm(Precision precision, const std::vector<std::string>& names, const char* install)
        : parameters_(gemm_parameters(precision)), library_(open(names, install)) {}

    std::vector<Parameter> parameters(std::size_t /*entry*/) override { return parameters_; }

    BuildReport report(bool /*with_assembly*/) override {
        BuildReport report{true};
        report.options = std::filesystem::weakly_canonical(library_.path()).filename();
        return report;
    }

protected:
    const SharedLibrary& library() const { return library_; }

private:
    static SharedLibrary open(const std::vector<std::string>& names, const char* install) {
        try {
            return SharedLibrary(names);
        } catch (const Error& failure) {
            throw Error(ErrorCode::unsupported,
                        std::string("install ") + install + " to run this: " + failure.what());
        }
    }

    std::vector<Parameter> parameters_;
    SharedLibrary library_;
};

} // namespace ulpbench
