// An experiment file, read and checked: a problem and the kernels that solve it.
#pragma once

#include "core/arrays/array_files.h"
#include "core/backends/list/backends.h"
#include "core/experiment/formula.h"
#include "core/experiment/limit_formulas.h"
#include "core/results/run.h"

namespace ulpbench {

/// What a call does with a piece of data.
enum class Role { input, output, in_place, scratch };

struct Data {
    std::string name;
    Place place;
    Role role = Role::input;
    std::optional<ElementType> type; ///< Missing: `real`.
    std::vector<Formula> shape;      ///< Empty: a scalar.
    bool column_major = false;
    bool is_complex = false; ///< It has a last axis of two parts, which `shape` leaves out.
    bool is_vector = false;  ///< As a member of a struct, its last axis is a vector type.

    // At most one of these gives the contents.
    std::optional<Formula> value;
    std::optional<Formula> fill;
    std::shared_ptr<const Array> stored; ///< From `values` or `file`, or an exact integer `value`.
    std::string stored_hash;
    bool set_up = false;             ///< A set-up step writes it.
    std::vector<std::string> fields; ///< It is a struct, or an array of structs, of these data.

    std::vector<Formula> range; ///< The least and the greatest valid input, if they are given.

    std::shared_ptr<const Array> expected;
    LimitFormulas limits;

    bool is_output() const { return role == Role::output || role == Role::in_place; }
};

struct Step {
    enum class Kind { launch, swap, repeat, sum, round_trip };

    Kind kind = Kind::launch;
    Place place;
    std::string entry;
    std::vector<Formula> args;
    std::vector<Formula> global; ///< Either this or `grid`.
    std::vector<Formula> grid;
    std::vector<Formula> local;
    std::optional<Formula> shared_bytes;
    bool uses_groups = false; ///< Without `local`, its result may depend on the size chosen.
    /// The two to swap, the partial sums and their total, or the one that makes a round trip.
    std::array<std::string, 2> names;
    Formula count;
    std::vector<Step> steps;
};

struct Define {
    Formula value;
    bool is_text = false; ///< Passed on as written.
};

/// A kernel's keys with the tables for one precision and kind of device merged in.
struct KernelForm {
    Place place;
    std::string source;             ///< Empty for a library.
    std::optional<Routine> routine; ///< Of a library.
    SourceFiles files;
    std::vector<std::string> include_folders;
    std::vector<Step> steps;
    Named<Define> defines;
    std::vector<std::string> options;
    std::vector<std::string> forced_headers; ///< Those of `files` that "-include" names.
    Named<std::string> constants;            ///< Data names by symbol.
    std::vector<std::string> column_major;
    /// The outputs that an interpreted kernel returns. Missing: all that it is not given.
    std::optional<std::vector<std::string>> returns;
    std::optional<Formula> ranks; ///< Host code then runs in so many processes, with MPI.
    std::optional<PrecisionBy> precision_by;
    bool expect_inaccurate = false;
    Named<std::vector<double>> tune; ///< Each name is a define, and can be used in formulas.
    std::vector<Formula> where;
    std::optional<Formula> flops; ///< In place of the experiment's; likewise `bytes`.
    std::optional<Formula> bytes;
    Named<LimitFormulas> limits; ///< By output, in place of that output's own.
};

struct Kernel {
    std::string name;
    const Language* language = nullptr; ///< Null for a vendor's library.
    std::vector<Precision> precisions;  ///< Empty: any.
    /// By whether the device is a CPU, and by precision.
    std::map<std::pair<bool, Precision>, KernelForm> forms;
    bool offloads = false; ///< It is host code with OpenMP target or OpenACC regions.

    const KernelForm& form(DeviceKind kind, Precision precision) const {
        return forms.at({kind == DeviceKind::cpu, precision});
    }
    const KernelForm& form(const DeviceInfo& device, Precision precision) const {
        const bool is_host_code = !is_library() && language->traits().is_host_code;
        return form(is_host_code && traits_of(device).emulates ? DeviceKind::cpu : device.kind,
                    precision);
    }
    bool is_library() const { return language == nullptr; }
    /// Only for a library.
    Routine routine() const { return forms.begin()->second.routine.value(); }
    bool is_interpreted() const { return !is_library() && language->traits().is_interpreted(); }
    bool runs_on(Backend backend) const {
        const BackendTraits& traits = traits_of(backend);
        return (is_library() && contains(traits.routines, routine())) ||
               contains(traits.languages, language) || (offloads && traits.takes_offloaded_code);
    }
    bool runs_at(Precision precision) const {
        return precisions.empty() || contains(precisions, precision);
    }
};

struct Experiment {
    std::string title;
    std::vector<Precision> precisions;
    std::uint64_t seed = 1;
    double budget_s = 0.25;   ///< For sampling one point.
    double skip_above_s = 10; ///< A size is skipped if one call would take longer.
    Named<std::vector<double>> params;
    Named<Formula> derived; ///< Parameters that are formulas of the others.
    std::string x_axis;
    Variables extents;                   ///< What data files add to the parameters.
    std::vector<std::string> files_read; ///< For each, a sentence on the shape that it has.
    std::vector<Data> data;
    std::optional<Formula> flops;
    std::optional<Formula> bytes;
    std::vector<Kernel> kernels;
    std::vector<Kernel> set_up;

    std::optional<Kernel> written_reference;
    bool reference_by_element = false; ///< Its entry takes a flat index and returns that element.
    std::string reference_kernel;      ///< The kernel to widen, if the user named one.

    /// Null if there is none of that name.
    const Data* find_data(std::string_view name) const;
    const Kernel* find_kernel(std::string_view name) const;
};

} // namespace ulpbench
