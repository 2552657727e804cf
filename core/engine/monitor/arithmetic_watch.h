// Checks the results of a watched kernel's arithmetic. Floats come and go as their bits.
#pragma once

#include "core/engine/monitor/fault_log.h"

namespace ulpbench::engine {

/// What the code says of one floating-point operation.
struct WatchedOperation {
    int site = 0;
    std::string name;             ///< As in lower/operations.h; for a comparison, its sign.
    std::optional<Format> result; ///< Missing for an integer, as for each operand.
    std::vector<std::optional<Format>> operands;
    bool saturates = false;
};

using OperandBits = std::array<std::uint64_t, 3>;

class ArithmeticWatch {
public:
    explicit ArithmeticWatch(FaultLog& log) : log_(log) {}

    /// Keeps it for as long as the code lives.
    const WatchedOperation* keep(WatchedOperation operation) {
        return &operations_.emplace_back(std::move(operation));
    }

    void start() { next_decision_ = 0; }
    std::vector<Decision>& decisions() { return decisions_; }

    /// Each returns the result to go on with.
    std::uint64_t check_result(const WatchedOperation& operation, std::uint64_t result,
                               const OperandBits& operands);
    std::uint64_t follow_decision(const WatchedOperation& operation, std::uint64_t outcome,
                                  const OperandBits& operands);
    void record_decision(const WatchedOperation& operation, std::uint64_t outcome);

    /// `sign` is '+', '-' or '*'.
    void check_integer(char sign, int bits, std::int64_t left, std::int64_t right, int site);
    /// Each returns whether the result is to be varied.
    bool check_shift(int bits, std::int64_t value, std::int64_t distance, int site);
    bool check_conversion(double value, int bits, bool is_signed, int site);

private:
    std::uint64_t check_edge(const WatchedOperation& operation, std::uint64_t result,
                             const OperandBits& operands);

    FaultLog& log_;
    std::deque<WatchedOperation> operations_;
    std::vector<Decision> decisions_;
    std::size_t next_decision_ = 0;
};

} // namespace ulpbench::engine
