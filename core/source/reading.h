// What a compiler tells of a source. This folder asks, and the engine answers with Clang.
#pragma once

#include "core/base/input_files.h"
#include "core/source/arithmetic.h"
#include "core/source/declarations.h"

#include <memory>
#include <set>

namespace ulpbench {

/// The grammars that can be read. Code outside this folder and the engine asks a `Language`.
/// `spirv` is the C++ that the engine makes of a shader, which this folder never sees.
enum class Dialect { cpp, opencl, cuda, spirv };

/// A typedef named with one of these and then NAME stands in wherever the source uses NAME without
/// declaring it. An open type, such as `real`, keeps its name in signatures.
constexpr std::string_view open_type_prefix = "ulpbench_open_";
constexpr std::string_view spare_type_prefix = "ulpbench_spare_";

struct ReadRequest {
    struct Entry {
        std::string name;       ///< "blas::reduce<real, 256>".
        std::string parameters; ///< "(float*, int)" to choose an overload, or empty.
    };

    Dialect dialect = Dialect::cpp;
    std::string prelude; ///< It counts as a system header.
    std::string text;
    std::vector<Entry> entries;
    std::vector<std::string> options;
    bool with_arithmetic = false;
};

/// Something in the code that only its types can show.
struct Remark {
    enum class Kind {
        f32_use,        ///< It would cost an f64 kernel digits.
        f64_use,        ///< It makes narrower arithmetic f64.
        bit_use,        ///< It has a meaning at one width of float only.
        mask_type,      ///< The type of a variable that holds a comparison of vectors.
        buffer_type,    ///< The "float" of OpenCL's "__global float*".
        buffer_load,    ///< An element that is read through such a pointer.
        buffer_store,   ///< One that is assigned to; the assignment ends at `end`.
        buffer_call,    ///< The name of a vloadN or vstoreN on such a pointer.
        buffer_refusal, ///< A use of such a buffer that is neither.
        scalar_select,  ///< The name of a `select`, whose condition has the width of its floats.
    };

    Kind kind = Kind::f32_use;
    TokenRange range;
    std::string text;     ///< A reason for users, where the kind has one.
    NumberType number;    ///< What is compared, or what the buffer holds.
    bool is_real = false; ///< That type was spelled with `real`.
    std::size_t end = 0;
};

/// Offsets count bytes from the start of the request's `text`. Errors do not stop a reading: they
/// are left for the device's compiler to report.
struct Reading {
    struct Entry {
        Tokens name;                           ///< With macros expanded.
        std::optional<std::size_t> definition; ///< The token of its name there.
        std::vector<DeclaredParameter> parameters;
    };

    /// The branches that are taken, with macros expanded, but for the system's that take no
    /// arguments. A token's `offset` is its own or that of the macro call that gave it, and its
    /// `site` is the offset at which it is spelled.
    Tokens code;
    std::vector<std::pair<std::size_t, std::size_t>> skipped; ///< The branches that are not taken.
    std::map<std::size_t, std::string> includes; ///< By the offset of the "#": "<math.h>".
    std::set<std::string> macros;                ///< Those that the text defines.
    std::set<std::string> open_types;            ///< Those that it used.
    std::set<std::string> unknown_types;
    Declarations declarations;
    std::vector<Entry> entries;
    /// In the order of the code. Those about widths cover what the entries lead to.
    std::vector<Remark> remarks;
    InputFiles inputs;    ///< The headers that are not part of the text.
    FloatCode arithmetic; ///< Only if it was asked for.
};

/// Throws `experiment` for macros that multiply beyond reason.
using SourceReader = std::function<std::shared_ptr<const Reading>(const ReadRequest&)>;

} // namespace ulpbench
