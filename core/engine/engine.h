// The engine runs a kernel of any language on the host, from the compiler's own reading of it.
// This is its interface; all else in this folder is a module that the worker loads on demand.
#pragma once

#include "core/backends/device.h"
#include "core/engine/tracer.h"

#include <cmath>
#include <functional>

namespace ulpbench::engine {

enum class Arithmetic {
    written, ///< Each operation rounds to its own type.
    wide,    ///< Each is done in binary128, while memory keeps its layout.
    traced,  ///< Wide, but for the lines that a `Tracer` makes round.
};

/// A missing value: the macro is not defined.
using Macros = Named<std::optional<std::string>>;

/// The device that the code is to take itself to be on.
struct Target {
    int cuda_arch = 90;
    unsigned warp_size = 32;
    unsigned host_threads = 1; ///< Of an OpenMP team.
    Macros macros;             ///< Where the device's compiler differs from the engine.
};

/// What the emulator is, and what a kernel takes itself to be on where there is no device.
DeviceInfo emulator_info();

/// With no macros yet. It takes from the device only what can matter to this source.
Target target_for(const DeviceInfo& device, const BuildRequest& request);

/// Text that is the same only if the engine would build the same program: for cache keys.
std::string build_key(const BuildRequest& request, const Target& target);

struct Settings {
    Arithmetic arithmetic = Arithmetic::written;
    Target target;
    /// Of the floating types that `write` will be given.
    std::size_t smallest_float_bytes = 8;
    /// In binary128 additions. Whatever runs the kernel throws TooCostly once they are spent.
    double allowance = HUGE_VAL;
    Watch watch = Watch::nothing; ///< Wide arithmetic goes only with `decisions`.
};

struct TooCostly {
    double forecast = 0; ///< The least that the whole would cost, where that is known.
};

struct PairRequest {
    const std::vector<BoundLaunch>& launches;
    /// If there are any, the one launch is called for each, as by `EmulatedProgram::evaluate`.
    std::span<Wide> results;
    double allowance = HUGE_VAL; ///< Counted as in binary128.
    Device* gpu = nullptr;       ///< One that runs PTX. Null: the host's cores.
};

/// A list of work-groups or elements that need not be held in memory.
struct Positions {
    std::size_t count = 0;
    std::function<std::size_t(std::size_t)> at = std::identity();
};

/// Whatever runs it throws `unsupported`, with a line, on reaching what the engine does not know.
class EmulatedProgram : public Program {
public:
    /// Returns what one group cost on average. `each` is a guess of that, for sharing the work.
    virtual double run_groups(const BoundLaunch& launch, const Positions& groups, double each) = 0;

    /// Likewise calls a function whose first argument is an index, and keeps what it returns.
    virtual double evaluate(const BoundLaunch& launch, const Positions& indices, double each,
                            std::span<Wide> results) = 0;

    virtual double spent() const = 0;
    /// Gives the whole allowance again.
    virtual void forget_spent() = 0;
    /// In place of the allowance of its settings.
    virtual void allow(double additions) = 0;

    /// Only a wide program may, whose code is plain arithmetic and keeps no state of its own.
    virtual bool may_run_in_pairs() const = 0;
    /// Runs all of a call in double-double. Returns false, with nothing changed, if that is not as
    /// good as binary128 for this code or these values, or if it costs too much.
    virtual bool run_in_pairs(const PairRequest& request) = 0;

    /// Only for a program that is watched.
    virtual Monitor& monitor() = 0;
    /// Only for one that is traced.
    virtual Tracer& tracer() = 0;

    /// Its groups talk to each other, so they run one at a time, and cannot be sampled.
    virtual bool groups_interact() const = 0;
    /// They also wait for each other, so a launch can only be run whole.
    virtual bool groups_wait() const = 0;

    /// The unrounded values of the floats at `first`, `first + stride`... in the host's memory.
    virtual void read(const std::byte* first, std::size_t stride, ElementType type,
                      std::span<Wide> values) = 0;
    virtual void write(std::byte* first, std::size_t stride, ElementType type,
                       std::span<const Wide> values) = 0;
    /// Frees the wide values of a range, as must be done when its bytes are replaced.
    virtual void forget(std::span<const std::byte> memory) = 0;

    /// Where the wide run has gone on from rounded bits.
    virtual std::vector<SourceLine> narrowed_lines() const = 0;
};

/// Its buffers serve any of its programs.
class Emulator : public Device {
public:
    /// Throws BuildError.
    virtual std::unique_ptr<EmulatedProgram> emulate(const BuildRequest& request,
                                                     const Settings& settings) = 0;

    /// Runs none of the source's code.
    virtual std::shared_ptr<const Reading> read(const ReadRequest& request,
                                                const Target& target) = 0;

    /// The files that `emulate` would read.
    virtual InputFiles inputs(const BuildRequest& request, const Target& target) = 0;

    /// Whether `inputs` has been asked for this kernel before, in any process.
    virtual bool has_met(const BuildRequest& request, const Target& target) = 0;

    /// Does now the part of `emulate` that all settings share. Another thread may `read` meanwhile.
    virtual void precompile(const BuildRequest& request, const Target& target) = 0;
};

/// Loads the module when first called. Throws `no_device` if it was not built.
Emulator& emulator();

/// Reads sources as they are compiled for this target.
SourceReader source_reader(Target target = {});

/// The files behind the readings and keys that this process was given since it last asked.
InputFiles take_files_read();

std::vector<DeclaredKernel> list_kernels(const ListKernelsJob& job);

} // namespace ulpbench::engine
