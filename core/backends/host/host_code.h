// C++ compiled by the host's compiler and loaded into this process.
#pragma once

#include "core/backends/device.h"
#include "core/base/shared_library.h"

#include <mutex>

namespace ulpbench {

constexpr const char* kernel_compiler = "g++";

/// The first line of `compiler --version`. Throws `unsupported` if it is not installed.
std::string compiler_version(const std::string& compiler);

struct HostBuild {
    std::string compiler = kernel_compiler;
    std::string text;
    std::vector<std::string> flags; ///< They follow the source, so libraries can be named too.
    SourceFiles files;              ///< For placing errors.
    /// Changes the shared object before it is kept. The flags must tell such builds from others.
    void (*edit_object)(std::string& bytes) = nullptr;
};

/// A user's kernel, optimised for this processor. `flags` come before the user's options.
HostBuild kernel_build(const BuildRequest& request, const std::vector<std::string>& flags);

/// A function, described by `ulpbench::host_entry` of the prelude host_entries.h.
struct HostEntry {
    std::vector<Parameter> parameters;
    /// `arguments` holds the address of each value or pointer. A floating or integer result is
    /// stored at `result` as a Wide, if that is not null.
    void (*invoke)(void* const* arguments, void* result) = nullptr;
};

class HostCode {
public:
    /// Compiles a shared object, or takes it from the cache. `entries` are C++ expressions that
    /// name functions in the text. Throws BuildError. The object is loaded only when an entry or
    /// the library is first asked for, since loading runs the text's initialisers.
    HostCode(const HostBuild& build, const std::vector<std::string>& entries);

    const HostEntry& entry(std::size_t index) const;
    /// Only symbols marked with default visibility can be found in it.
    const SharedLibrary& library() const;
    /// The compiler's log and options.
    const BuildReport& report() const { return report_; }
    const InputFiles& inputs() const { return inputs_; }
    /// The shared object, for another process to load.
    const Path& file() const { return object_; }

private:
    /// Returns the compiler's log.
    std::string find_or_compile(const HostBuild& build, const std::string& text);
    void load() const;

    Path object_;
    InputFiles inputs_;
    SourceFiles files_;
    mutable std::mutex loading_;
    mutable std::optional<SharedLibrary> library_;
    mutable std::vector<HostEntry> entries_;
    BuildReport report_;
};

std::string host_assembly(const HostBuild& build, const std::vector<std::string>& entries);

/// Host memory, 256-byte aligned, with pages that fault on either side of the guard zones.
class HostBuffer : public Buffer {
public:
    HostBuffer(std::size_t bytes, std::size_t guard_bytes);

    std::byte* data() const { return data_; }
    std::size_t size() const { return bytes_; }

    void write(std::ptrdiff_t offset, std::span<const std::byte> bytes) override;
    void read(std::ptrdiff_t offset, std::span<std::byte> bytes) override;
    void copy_from(Buffer& other) override;

private:
    std::shared_ptr<std::byte> memory_;
    std::byte* data_;
    std::size_t bytes_;
};

} // namespace ulpbench
