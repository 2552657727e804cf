#include "core/engine/arithmetic/traced.h"

#include "core/engine/lower/editing.h"
#include "core/engine/runtime/kernel_tracer.h"

namespace ulpbench::engine {
namespace {

RoundedOperation describe_operation(const Operation& operation, int site) {
    RoundedOperation described{.name = operation.name.str(),
                               .site = site,
                               .result = *operation.result,
                               .rounding = operation.rounding,
                               .saturates = operation.saturates,
                               .may_fuse = operation.name == "mul_add"};
    const bool converts = operation.name.starts_with("to_") || operation.name.starts_with("from_e");
    const MathFunction* const function = find_function(converts ? "convert" : described.name);
    if (described.may_fuse) {
        described.compute = [](Wide x, Wide y, Wide z, Wide /*unused*/) { return x * y + z; };
    } else if (function != nullptr && operation.call.arg_size() <= 3) {
        described.compute = function->compute;
    }
    described.operand_count = described.compute != nullptr ? operation.call.arg_size() : 0;
    for (unsigned index = 0; index < described.operand_count; ++index) {
        described.operand_formats.at(index) = operation.operand_format(index);
    }
    return described;
}

} // namespace

llvm::Value* emit_traced(Builder& builder, const Operation& operation,
                         llvm::ArrayRef<llvm::Value*> operands, SiteTable& sites) {
    KernelTracer& tracer = *sites.context().tracer;
    llvm::Value* const self = address_constant(builder, &tracer);
    llvm::Type* const wide = llvm::Type::getFP128Ty(builder.getContext());
    llvm::SmallVector<llvm::Value*, 4> plain(operands);
    for (unsigned index = 0; index < plain.size() && operation.name != "constant"; ++index) {
        if (plain[index]->getType() == wide) {
            plain[index] = emit_call(builder, KernelTracer::trace_operand, wide,
                                     {self, builder.getInt32(index), plain[index]});
        }
    }
    llvm::Value* const result = emit_wide(builder, operation, plain, Rounding::nearest_even);
    if (!operation.result) {
        return result;
    }
    const RoundedOperation described =
        describe_operation(operation, sites.add_number(operation.call));
    std::vector<llvm::Value*> arguments{self, builder.getInt32(tracer.add(described)), result};
    for (unsigned index = 0; index < 3; ++index) {
        arguments.push_back(index >= described.operand_count ? llvm::ConstantFP::get(wide, 0)
                            : plain[index]->getType() == wide
                                ? plain[index]
                                : builder.CreateSIToFP(plain[index], wide));
    }
    return emit_call(builder, KernelTracer::trace_result, wide, arguments);
}

} // namespace ulpbench::engine
