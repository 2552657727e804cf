// A call as the engine is to run it: the very text and options that a device gets.
#pragma once

#include "core/backends/device_call.h"
#include "core/engine/engine.h"
#include "core/reference/sample.h"

#include <functional>

namespace ulpbench {

/// Where a kernel takes itself to be running.
struct Surroundings {
    /// The device that would build this language for the point. Null, or a null result: none does.
    std::function<Device*(const Language&)> device_for;
    MathSwitches switches;
    std::optional<unsigned> warp_size; ///< In place of the device's.
};

struct Emulation {
    Call call;
    PreparedSource source;
    BuildRequest request;
    engine::Target target;   ///< With all the device's answers about the macros that are tested.
    bool by_element = false; ///< The one launch takes a flat index and returns that element.
    bool takes_any_floats = false;        ///< Plain data gets the floating type of its parameter.
    bool may_rely_on_zeros = false;       ///< It is no fault to read an output before writing it.
    std::optional<Suspect> disputed = {}; ///< A sample of the outputs should have it.

    /// `target`, with only those macros in which the engine differs from the device.
    engine::Target build_target() const;

    /// Throws BuildError or `unsupported`.
    std::unique_ptr<engine::EmulatedProgram> build(engine::Arithmetic arithmetic, double allowance,
                                                   engine::Watch watch) const;
};

/// The same text only for calls with the same data and launches, whatever their code.
std::string call_key(const Problem& problem, const Call& call);

/// The same text only for calls that run the same code on the same data.
std::string emulation_key(const Problem& problem, const Emulation& emulation);

/// The point's own precision, else the next wider one that the kernel has, else its widest.
Precision nearest_form(const Kernel& kernel, Precision precision);

/// `precision` is what the inputs are rounded to, and `form` what the kernel is built for. Throws
/// `experiment`, or `unsupported` if the source cannot be given that form.
Emulation plan_emulation(const Problem& problem, const Kernel& kernel, Precision precision,
                         Precision form, const Surroundings& surroundings,
                         const Params& tuning = {});

} // namespace ulpbench
