// The kernels that a source declares, read from its text with no compiler.
#pragma once

#include "core/source/kernel_source.h"
#include "core/source/number_types.h"

namespace ulpbench {

struct DeclaredParameter {
    std::string name;
    std::string type;        ///< Without qualifiers or "*", and with plain typedefs followed.
    bool is_pointer = false; ///< Arrays too.
    bool is_reference = false;
    bool is_const = false; ///< What it points at is const or __constant.
    bool is_local = false; ///< OpenCL's __local.
    std::optional<NumberType> number;
    std::vector<std::string> extents;      ///< Of an array, as written.
    std::vector<DeclaredParameter> fields; ///< Of a struct that the source defines.
};

/// Who seems to work on one index along the launch's first axis, such as one row of a matrix.
enum class Team { item, warp, group };

struct DeclaredKernel {
    std::string name; ///< With its namespaces.
    std::string file;
    int line = 0;
    std::vector<std::string> template_parameters; ///< As written: "typename T", "int BLOCK".
    std::vector<DeclaredParameter> parameters;
    int dimensions = 1;       ///< The launch dimensions that its body reads.
    bool uses_groups = false; ///< It can tell how large its groups are, or they share memory.
    Team team = Team::item;
    /// From reqd_work_group_size or __launch_bounds__, where they give plain numbers.
    std::vector<std::string> group;
    bool uses_dynamic_shared = false;
    std::optional<ElementType> written_width; ///< The type that rewriting would replace.
};

/// __kernel and __global__ functions; in C++, the functions that other files could call.
std::vector<DeclaredKernel> declared_kernels(const KernelSource& source);

} // namespace ulpbench
