// One call of a kernel with every formula evaluated, loops unrolled and swaps resolved.
#pragma once

#include "core/experiment/plan/problem.h"

namespace ulpbench {

/// A piece of data as it lies in a buffer. Plain data is its buffer's only member.
struct Member {
    const Data* data = nullptr;
    ElementType type = ElementType::f32;
    Shape shape;            ///< Of the data as a whole, row-major.
    std::size_t offset = 0; ///< In bytes, within one struct.
    bool column_major = false;
    /// An array with padding has `run` elements every `pitch` bytes. 0: they are all side by side.
    std::size_t run = 0;
    std::size_t pitch = 0;
};

struct BufferPlan {
    const Data* data = nullptr;
    std::vector<Member> members;
    std::size_t count = 0;  ///< Of elements or structs.
    std::size_t stride = 0; ///< Bytes from one to the next.
    bool writable = false;  ///< It holds an output or scratch data, or is swapped with such.
    bool is_padded = false;

    /// Plain data counts as an array of structs if a shader has padding between its elements.
    bool is_struct() const { return !data->fields.empty() || is_padded; }
    std::size_t bytes() const { return count * stride; }
};

/// In `args`, a pointer to nothing. It is planned as the scalar 0.
constexpr std::string_view null_argument = "null";

struct Argument {
    enum class Kind { buffer, scalar, local };

    Kind kind = Kind::scalar;
    std::string text;       ///< As the experiment writes it.
    std::size_t buffer = 0; ///< In `Call::buffers`. Data with no shape can also go by value.
    Wide value = 0;         ///< Of a scalar.
    std::size_t local_bytes = 0;
};

struct Geometry {
    std::size_t dimensions = 0;                 ///< 0 for a plain function.
    std::array<std::size_t, 3> wanted{1, 1, 1}; ///< `global` before it was rounded up.
    std::array<std::size_t, 3> global{1, 1, 1};
    std::array<std::size_t, 3> local{1, 1, 1};
    bool local_given = false; ///< If not, `local` divides `global`, and OpenCL may choose another.
    bool counts_groups = false; ///< The experiment gave `grid`.
    std::size_t shared_bytes = 0;
    std::size_t ranks = 0; ///< Of a plain function that runs under MPI.
};

struct Launch {
    std::size_t entry = 0; ///< In `KernelSource::entries`.
    std::vector<Argument> arguments;
    Geometry geometry;
    Place place;
    std::vector<std::size_t> round_trips; ///< Buffers that then go to the host and back.
    std::vector<std::size_t> results;     ///< Buffers that take what the function returns.
};

struct Call {
    std::string kernel;
    Precision precision = Precision::f32; ///< What the inputs are rounded to.
    ElementType real = ElementType::f32;  ///< What the kernel computes in: that, or wider.
    const Language* language = nullptr;   ///< For a library, the first that its device takes.
    KernelSource source;                  ///< A library has only its name, as the one entry.
    std::optional<Routine> routine;       ///< Only for a library.
    std::size_t ranks = 0;                ///< 0 without MPI.
    /// A name that gives both `ranks` and an argument or a define, so that the code needs that
    /// many.
    std::string tells_ranks;
    std::vector<std::string> options;
    std::vector<BufferPlan> buffers;
    std::vector<Launch> launches;
    Named<std::size_t> constants;             ///< Buffers by symbol.
    std::map<std::string, std::size_t> final; ///< The buffer that each name holds at the end.
    Named<std::string> sums;                  ///< For each total, the data that the host adds up.
    std::vector<const Data*> outputs;         ///< Those that this call gives.
    std::map<std::string, Limits> limits;     ///< Of each of them, for this kernel and precision.
    std::optional<double> flops;              ///< The kernel's `work`, else the experiment's.
    std::optional<double> bytes;
};

/// With no `tuning`, the names in `tune` have their untuned values. Throws `experiment`.
Call plan_call(const Problem& problem, const Kernel& kernel, const DeviceInfo& device,
               Precision precision, ElementType real, const Params& tuning = {});

/// What a kernel's formulas can use, before its own defines.
Variables kernel_variables(const Problem& problem, const DeviceInfo& device, ElementType real);

} // namespace ulpbench
