// Sends the results of floating-point operations through the monitor, which may replace them.
#include "core/engine/arithmetic/evaluate.h"
#include "core/engine/lower/editing.h"
#include "core/engine/watch/passes.h"

#include <llvm/IR/Module.h>

namespace ulpbench::engine {
namespace {

using llvm::Value;

using Watcher = std::uint64_t (*)(ArithmeticWatch*, const WatchedOperation*, std::uint64_t result,
                                  std::uint64_t, std::uint64_t, std::uint64_t);

/// The sign of a comparison, where it tests an order or equality.
std::string sign_of(const llvm::CallInst& comparison) {
    constexpr std::array signs{"", "==", ">", ">=", "<", "<=", "!=", ""};
    return signs.at(llvm::cast<llvm::ConstantInt>(comparison.getArgOperand(2))->getZExtValue() % 8);
}

bool is_decision(const Operation& operation) {
    return operation.name == "compare" ? !sign_of(operation.call).empty()
                                       : llvm::is_contained({"to_signed", "to_unsigned", "rint",
                                                             "round", "floor", "ceil", "trunc"},
                                                            operation.name);
}

bool can_leave_range(const Operation& operation) {
    return operation.result && !is_decision(operation) &&
           !llvm::is_contained({"constant", "neg", "fabs", "copysign", "fmin", "fmax", "nextafter"},
                               operation.name);
}

void pass_through(const Operation& operation, Watcher watcher, SiteTable& sites,
                  ArithmeticWatch& arithmetic, bool takes_result) {
    llvm::CallInst& call = operation.call;
    const bool is_comparison = operation.name == "compare";
    const auto is_too_wide = [](const Value* value) {
        return value->getType()->getScalarSizeInBits() > 64;
    };
    if (call.arg_size() > 3 || is_too_wide(&call) || llvm::any_of(call.args(), is_too_wide)) {
        return;
    }
    Builder builder(call.getNextNode());
    llvm::IntegerType* const word = builder.getInt64Ty();
    const std::vector<llvm::Use*> uses(llvm::make_pointer_range(call.uses()).begin(),
                                       llvm::make_pointer_range(call.uses()).end());
    const auto bits_of = [&](Value* value, bool is_signed) {
        Value* const bits = builder.CreateBitCast(
            value, builder.getIntNTy(value->getType()->getScalarSizeInBits()));
        return builder.CreateIntCast(bits, word, is_signed);
    };
    WatchedOperation watched{sites.add_number(call),
                             is_comparison ? sign_of(call) : operation.name.str(),
                             operation.result,
                             {},
                             operation.saturates};
    std::vector<Value*> arguments{address_constant(builder, &arithmetic), nullptr,
                                  bits_of(&call, operation.name == "to_signed")};
    for (unsigned index = 0; index < (is_comparison ? 2 : call.arg_size()); ++index) {
        const auto format = watched.operands.emplace_back(operation.operand_format(index));
        arguments.push_back(
            bits_of(call.getArgOperand(index), !format && operation.name != "from_unsigned"));
    }
    arguments.resize(6, builder.getInt64(0));
    arguments[1] = address_constant(builder, arithmetic.keep(std::move(watched)));
    Value* const bits = emit_call(builder, watcher, word, arguments);
    if (takes_result) {
        Value* const result = emit_from_bits(builder, bits, call.getType());
        std::ranges::for_each(uses, [&](llvm::Use* use) { use->set(result); });
    }
}

} // namespace

void watch_results(llvm::Module& module, SiteTable& sites, ArithmeticWatch& arithmetic) {
    const Watcher check = [](ArithmeticWatch* watch, const WatchedOperation* operation,
                             std::uint64_t result, std::uint64_t x, std::uint64_t y,
                             std::uint64_t z) {
        return watch->check_result(*operation, result, {x, y, z});
    };
    for (const Operation& operation : operations_of(module)) {
        if (can_leave_range(operation)) {
            pass_through(operation, check, sites, arithmetic, true);
        }
    }
}

void watch_decisions(llvm::Module& module, SiteTable& sites, ArithmeticWatch& arithmetic,
                     bool records) {
    const Watcher record = [](ArithmeticWatch* watch, const WatchedOperation* operation,
                              std::uint64_t outcome, std::uint64_t, std::uint64_t, std::uint64_t) {
        watch->record_decision(*operation, outcome);
        return outcome;
    };
    const Watcher follow = [](ArithmeticWatch* watch, const WatchedOperation* operation,
                              std::uint64_t outcome, std::uint64_t x, std::uint64_t y,
                              std::uint64_t z) {
        return watch->follow_decision(*operation, outcome, {x, y, z});
    };
    for (const Operation& operation : operations_of(module)) {
        if (is_decision(operation)) {
            pass_through(operation, records ? record : follow, sites, arithmetic, !records);
        }
    }
}

} // namespace ulpbench::engine
