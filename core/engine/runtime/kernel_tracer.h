// What the code of a traced kernel calls around each of its operations.
#pragma once

#include "core/engine/runtime/context.h"
#include "core/engine/runtime/tape.h"

namespace ulpbench::engine {

class KernelTracer : public Tracer {
public:
    explicit KernelTracer(const Context& context) : context_(context) {}

    /// Returns its number, for `trace_result`.
    int add(RoundedOperation operation);
    bool needs_one_core() const { return mode_ != Mode::rounding; }

    std::vector<TracedOperation> operations() const override;
    void choose(const Roundings& roundings) override;
    void observe() override;
    void record() override;
    Extremes extremes() const override;
    std::optional<std::vector<Step>> history(Wide stored, bool fuses) const override;

    static Wide trace_operand(KernelTracer* tracer, int index, Wide value);
    static Wide trace_result(KernelTracer* tracer, int number, Wide result, Wide x, Wide y, Wide z);

private:
    enum class Mode { rounding, observing, recording };

    struct State {
        bool rounds = false;
        bool adds = false;
        std::atomic<bool> was_run = false;
        std::atomic<bool> was_inexact = false;
        int highest_exponent = 0;
        int lowest_exponent = 0;
        double cancelled_bits = 0;
        double count = 0;
    };

    SourceLine source_of(const RoundedOperation& operation) const;
    static void note_extremes(State& state, Wide result, const WideOperands& operands);

    const Context& context_;
    std::deque<RoundedOperation> operations_;
    std::deque<State> states_;
    Mode mode_ = Mode::rounding;
    Roundings roundings_;
    Tape tape_;
};

} // namespace ulpbench::engine
