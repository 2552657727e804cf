// What every back end provides. Failures are thrown as `unsupported` (a limit), `driver`, or
// BuildError.
#pragma once

#include "core/base/input_files.h"
#include "core/experiment/plan/call.h"
#include "core/results/math_switches.h"
#include "core/results/profile.h"
#include "core/timing/sampling.h"

namespace ulpbench {

/// The report of a build that succeeded with this log.
BuildReport build_report(std::string log, const SourceFiles& files);

class BuildError : public Error {
public:
    /// The message is the first error of the log, as "file:line:column: text", and then `remark`.
    BuildError(std::string log, const SourceFiles& files, const std::string& remark = {});

    const BuildReport& report() const { return *report_; }

private:
    BuildError(std::shared_ptr<const BuildReport> report, const std::string& remark);

    std::shared_ptr<const BuildReport> report_;
};

/// A kernel in another process raised an exception, or ended that process. The worker is unharmed.
class CallError : public Error {
public:
    CallError(const std::string& message, std::string file, int line, std::string traceback)
        : Error(ErrorCode::build, message, std::move(file), line),
          traceback_(std::move(traceback)) {}

    const std::string& traceback() const { return traceback_; }

private:
    std::string traceback_;
};

/// A parameter as the compiler sees it.
struct Parameter {
    enum class Kind { value, pointer, local, image };

    Kind kind = Kind::value;
    std::string type; ///< For messages.
    /// Of the value or of what it points at; a vector has its lanes'. Missing for void, for
    /// structs, and where the driver does not tell.
    std::optional<ElementType> element;
    std::size_t bytes = 0;             ///< The size of the same thing; 0 for void or if unknown.
    std::size_t most_bytes = SIZE_MAX; ///< Of its buffer: OpenCL's `__constant` has a limit.
};

/// Device memory between two guard zones.
class Buffer {
public:
    virtual ~Buffer() = default;

    /// Offsets count from the start of the data, so the first guard zone has negative ones.
    /// Both return when the copy is complete.
    virtual void write(std::ptrdiff_t offset, std::span<const std::byte> bytes) = 0;
    virtual void read(std::ptrdiff_t offset, std::span<std::byte> bytes) = 0;

    /// Takes the data of a buffer of the same device and size.
    virtual void copy_from(Buffer& other) = 0;
};

/// One of the three, as the parameter's kind asks.
struct BoundArgument {
    Buffer* buffer = nullptr;
    std::vector<std::byte> value;
    std::size_t local_bytes = 0;
    // Only for an interpreted kernel, whose parameters have no types:
    const BufferPlan* plan = nullptr;    ///< Of `buffer`.
    ElementType type = ElementType::f64; ///< Of `value`.
};

struct BoundLaunch {
    std::size_t entry = 0;
    std::vector<BoundArgument> arguments;
    Geometry geometry;
    std::vector<BoundArgument> results; ///< They take what an interpreted kernel returns.
};

class Memory;

/// For a program that profiles itself.
struct Repetition {
    const std::vector<BoundLaunch>& launches;
    const std::vector<std::string>& entries;
    std::function<void()> restore; ///< Gives the buffers what a call needs.
    std::size_t most_repeats = 1;  ///< That should follow one `restore`.
};

class Program {
public:
    virtual ~Program() = default;

    virtual std::vector<Parameter> parameters(std::size_t entry) = 0;

    /// Fills a `__constant__` symbol.
    virtual void set_constant(const std::string& symbol, std::span<const std::byte> bytes);

    /// Runs the launches in order, `repeats` times over, and waits for them.
    virtual Elapsed run(const std::vector<BoundLaunch>& launches, std::size_t repeats) = 0;

    /// The log, options and resources, and the assembly if it is asked for.
    virtual BuildReport report(bool with_assembly) = 0;

    /// What a vendor's library has to say about itself as a baseline.
    virtual std::vector<Finding> findings() const { return {}; }

    /// What its compiler read, where that may be more than the engine's reading of the text shows.
    virtual InputFiles inputs() const { return {}; }

    /// Where its buffers must be, if it runs in another process. Null: in the device's memory.
    virtual Memory* memory() { return nullptr; }

    /// If so, `compile_by_calling` should come before any timed call. It may spoil the buffers.
    virtual bool compiles_when_called() const { return false; }
    virtual void compile_by_calling(const std::vector<BoundLaunch>& launches) { run(launches, 1); }

    /// It may spoil the buffers. Lines need a build with the `line_options` of its device's traits.
    virtual Profile profile(const Repetition& /*call*/) { return {}; }

    /// What it noticed while it ran its latest launches.
    virtual std::vector<Finding> call_findings() const { return {}; }
};

struct BuildRequest {
    std::string text; ///< Complete, as `Language::prepare` gives it.
    std::vector<std::string> entries;
    std::vector<std::string> options;
    MathSwitches switches;
    SourceFiles files;                  ///< For placing errors.
    const Language* language = nullptr; ///< One that the back end takes.
    bool uses_mpi = false;
};

class Memory {
public:
    virtual ~Memory() = default;

    virtual const DeviceInfo& info() const = 0;

    virtual std::unique_ptr<Buffer> allocate(std::size_t bytes, std::size_t guard_bytes) = 0;

    /// An f32 image with no guard zones, from a shape of rows, columns and channels.
    virtual std::unique_ptr<Buffer> allocate_image(const Shape& shape);

    /// Pushes the data out of the device's caches.
    virtual void flush_cache() {}
};

class Device : public Memory {
public:
    /// Comes before each timed call, for a device that slows down when it has little to do.
    virtual void raise_clocks() {}

    /// Gives the joules that the device has used so far, on any thread. Empty if it cannot.
    virtual std::function<double()> energy_counter() { return {}; }

    const BackendTraits& traits() const { return traits_of(info()); }

    virtual std::unique_ptr<Program> build(const BuildRequest& request) = 0;

    /// Only where its traits say so. The entries take what they are given, unchecked.
    virtual std::unique_ptr<Program> load_ptx(const std::string& text,
                                              const std::vector<std::string>& entries);

    /// One of the `routines` of its traits.
    virtual std::unique_ptr<Program> library(Routine routine, Precision precision);
};

} // namespace ulpbench
