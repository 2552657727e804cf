// An emulation that is built and has its data, with access to the values before they are rounded.
#pragma once

#include "core/reference/emulation.h"

namespace ulpbench {

/// Throws `system`, with words for a run in binary128.
void require_free_memory(double bytes);

class HostCall {
public:
    /// Uploads the inputs. Throws BuildError, `experiment`, `unsupported`, or `system` if the
    /// memory is too small.
    HostCall(const Problem& problem, const Emulation& emulation, engine::Arithmetic arithmetic,
             double allowance, engine::Watch watch = engine::Watch::nothing);

    const Problem& problem() const { return problem_; }
    const Call& call() const { return call_; }
    const std::optional<Suspect>& disputed() const { return disputed_; }
    engine::EmulatedProgram& program() { return *program_; }
    const std::vector<BoundLaunch>& launches() { return bound_->launches(); }

    /// Gives each buffer that can be written its first contents again. With `marker`, that byte
    /// fills the outputs that are no inputs.
    void restore(std::optional<std::byte> marker = {});

    /// Likewise for every buffer, after the problem's contents have changed.
    void reload();
    /// Frees the buffers that are only read. No run may follow without a `reload`.
    void release_inputs();
    /// Moves the wide value of each floating input by a quarter of a ULP, up or down, until the
    /// next `reload`. Zeros stay.
    void jitter_inputs(std::uint64_t seed);

    /// The unrounded value of one element, or those of the parts that the host adds up for it.
    std::vector<Wide> parts_of(const Data& data, std::size_t index);
    ElementType type_of(const Data& data) const { return bound_->locate(data).second->type; }

    /// In f128, or its own integer type, with host sums done.
    Array download(const Data& data);
    /// As a device would give it.
    Array download_rounded(const Data& data) { return bound_->download(data); }

    std::span<std::byte> memory(std::size_t buffer);

private:
    void upload(std::size_t index, std::optional<std::byte> marker);
    void write_unrounded(const BufferPlan& buffer, std::byte* bytes);
    void unround_arguments();
    bool has_wider_inputs() const;

    const Problem& problem_;
    Call call_;
    std::optional<Suspect> disputed_;
    bool is_wide_;
    std::unique_ptr<engine::EmulatedProgram> program_;
    std::optional<DeviceCall> bound_;
};

} // namespace ulpbench
