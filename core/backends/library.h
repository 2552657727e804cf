// What the routines of the vendors' libraries have in common, on any device.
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

/// Of `fft`, whose two buffers may be the same, and of `sum`.
struct VectorArguments {
    int n;
    Buffer* input;
    Buffer* output;

    explicit VectorArguments(const BoundLaunch& launch)
        : n(value_of<int>(launch.arguments.at(0))), input(launch.arguments.at(1).buffer),
          output(launch.arguments.at(2).buffer) {}
};

/// y = A x, with A in compressed sparse rows.
struct SpmvArguments {
    int rows;
    Buffer* row_offsets;
    Buffer* columns;
    Buffer* values;
    Buffer* x;
    Buffer* y;

    explicit SpmvArguments(const BoundLaunch& launch)
        : rows(value_of<int>(launch.arguments.at(0))), row_offsets(launch.arguments.at(1).buffer),
          columns(launch.arguments.at(2).buffer), values(launch.arguments.at(3).buffer),
          x(launch.arguments.at(4).buffer), y(launch.arguments.at(5).buffer) {}
};

/// Throws `experiment` if a buffer does not have the size that the routine's other arguments ask.
void check_routine_sizes(const Call& call, const Launch& launch, const BoundLaunch& bound);

class LibraryProgram : public Program {
public:
    /// `install` names what provides the library, for the message if it is missing.
    LibraryProgram(Routine routine, Precision precision, const std::vector<std::string>& names,
                   const char* install);

    std::vector<Parameter> parameters(std::size_t /*entry*/) override { return parameters_; }

    BuildReport report(bool with_assembly) override;

protected:
    const SharedLibrary& library() const { return library_; }
    bool is_f64() const { return is_f64_; }

private:
    std::vector<Parameter> parameters_;
    SharedLibrary library_;
    bool is_f64_;
};

} // namespace ulpbench
