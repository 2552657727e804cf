#include "core/engine/lower/editing.h"
#include "core/engine/watch/passes.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>

namespace ulpbench::engine {
namespace {

using llvm::Value;

/// It leaves the kernel's memory alone, so loads can still be shared across it.
Value* emit_watch(Builder& builder, const char* name, llvm::Type* result,
                  std::vector<Value*> arguments) {
    arguments.push_back(builder.getInt32(0));
    llvm::CallInst* const call = emit_call(builder, name, result, arguments);
    call->setOnlyAccessesInaccessibleMemory();
    return call;
}

bool is_plain_integer(const llvm::Type* type) {
    return type->isIntegerTy() && type->getIntegerBitWidth() >= 8 &&
           type->getIntegerBitWidth() <= 64;
}

/// `total += x` with a short `total` is done in int, and wraps only on its way back.
unsigned width_of_result(llvm::Instruction& operation) {
    const auto* const widened = llvm::dyn_cast<llvm::SExtInst>(operation.getOperand(0));
    const Value* const place =
        widened != nullptr ? llvm::getLoadStorePointerOperand(widened->getOperand(0)) : nullptr;
    if (place != nullptr && operation.hasOneUse() &&
        llvm::isa<llvm::TruncInst>(operation.user_back())) {
        for (const llvm::User* user : operation.user_back()->users()) {
            if (llvm::isa<llvm::StoreInst>(user) && user->getOperand(1) == place) {
                return widened->getSrcTy()->getIntegerBitWidth();
            }
        }
    }
    return operation.getType()->getIntegerBitWidth();
}

void watch_overflow(llvm::Instruction& operation) {
    const unsigned opcode = operation.getOpcode();
    const char sign = opcode == llvm::Instruction::Add   ? '+'
                      : opcode == llvm::Instruction::Sub ? '-'
                                                         : '*';
    Builder builder(&operation);
    emit_watch(builder, "ulpbench_watch_integer", builder.getVoidTy(),
               {builder.getInt32(sign), builder.getInt32(width_of_result(operation)),
                builder.CreateSExt(operation.getOperand(0), builder.getInt64Ty()),
                builder.CreateSExt(operation.getOperand(1), builder.getInt64Ty())});
}

/// A processor wraps the distance, and a GPU shifts all bits out. A varied run does the former.
void watch_shift_distance(llvm::Instruction& shift) {
    const unsigned bits = shift.getType()->getIntegerBitWidth();
    Value* const distance = shift.getOperand(1);
    if (const auto* const known = llvm::dyn_cast<llvm::ConstantInt>(distance);
        known != nullptr && known->getZExtValue() < bits) {
        return;
    }
    Builder builder(&shift);
    Value* const wraps = emit_watch(builder, "ulpbench_watch_shift", builder.getInt32Ty(),
                                    {builder.getInt32(bits),
                                     builder.CreateZExt(shift.getOperand(0), builder.getInt64Ty()),
                                     builder.CreateSExt(distance, builder.getInt64Ty())});
    shift.setOperand(1, builder.CreateSelect(builder.CreateIsNotNull(wraps),
                                             builder.CreateAnd(distance, bits - 1), distance));
}

/// A cast, or one of OpenCL's conversions that do not saturate. Missing for anything else.
std::optional<bool> converts_to_signed(const llvm::Instruction& instruction) {
    if (instruction.getNumOperands() == 0 || !is_plain_integer(instruction.getType())) {
        return std::nullopt;
    }
    const llvm::Type* const from = instruction.getOperand(0)->getType();
    if (!from->isHalfTy() && !from->isFloatTy() && !from->isDoubleTy()) {
        return std::nullopt;
    }
    if (llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst>(instruction)) {
        return llvm::isa<llvm::FPToSIInst>(instruction);
    }
    const auto* const call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    const llvm::Function* const callee = call != nullptr ? call->getCalledFunction() : nullptr;
    if (callee == nullptr || !callee->isDeclaration() || !callee->getName().contains("convert_") ||
        callee->getName().contains("_sat")) {
        return std::nullopt;
    }
    return !callee->getName().contains("convert_u");
}

void watch_conversion_of(llvm::Instruction& conversion, bool is_signed) {
    Builder builder(conversion.getNextNode());
    builder.SetCurrentDebugLocation(conversion.getDebugLoc());
    Value* const value = conversion.getOperand(0);
    Value* const bits =
        builder.CreateBitCast(value, builder.getIntNTy(value->getType()->getScalarSizeInBits()));
    Value* const is_varied =
        emit_watch(builder, "ulpbench_watch_conversion", builder.getInt32Ty(),
                   {builder.getInt32(static_cast<unsigned>(format_of(value->getType()))),
                    builder.CreateZExt(bits, builder.getInt64Ty()),
                    builder.getInt32(conversion.getType()->getIntegerBitWidth()),
                    builder.getInt32(is_signed ? 1 : 0)});
    Value* const varied =
        builder.CreateXor(&conversion, builder.CreateZExtOrTrunc(is_varied, conversion.getType()));
    conversion.replaceUsesWithIf(varied, [&](llvm::Use& use) { return use.getUser() != varied; });
}

/// Intrinsics have one sum for signed and unsigned lanes, and a hash is meant to wrap.
void watch_packed_sums(llvm::Function& intrinsic) {
    for (llvm::Instruction* sum : instructions_of(intrinsic)) {
        const auto* const type = llvm::dyn_cast<llvm::FixedVectorType>(sum->getType());
        if (sum->getOpcode() != llvm::Instruction::Add || type == nullptr) {
            continue;
        }
        Builder builder(sum->getNextNode());
        Value* const wraps =
            builder.CreateIsNeg(builder.CreateAnd(builder.CreateXor(sum->getOperand(0), sum),
                                                  builder.CreateXor(sum->getOperand(1), sum)));
        Value* any = builder.getFalse();
        for (unsigned lane = 0; lane < type->getNumElements(); ++lane) {
            any = builder.CreateOr(any, builder.CreateExtractElement(wraps, lane));
        }
        emit_watch(builder, "ulpbench_watch_packed_sum", builder.getVoidTy(),
                   {builder.CreateZExt(any, builder.getInt32Ty())});
    }
}

/// std::accumulate, std::plus and their kin do the user's own sums.
bool is_standard_arithmetic(const llvm::Function& function) {
    const llvm::DISubprogram* const place = function.getSubprogram();
    const auto is_in = [&](llvm::StringRef end) { return place->getFilename().ends_with(end); };
    return place != nullptr &&
           (is_in("/stl_numeric.h") || is_in("/numeric") || is_in("/stl_function.h"));
}

} // namespace

bool is_users_own(const llvm::Function& function, const SourceFiles& files) {
    const llvm::DISubprogram* const place = function.getSubprogram();
    return place != nullptr && files.contains(place->getFilename().str());
}

void watch_integers(llvm::Module& module, const SourceFiles& files) {
    for (llvm::Function& function : module) {
        if (const llvm::StringRef name = function.getName();
            name.contains("_mm") && (name.contains("_add_epi16") || name.contains("_add_epi32"))) {
            watch_packed_sums(function);
        }
        if (!is_users_own(function, files) && !is_standard_arithmetic(function)) {
            continue;
        }
        for (llvm::Instruction* instruction : instructions_of(function)) {
            if (const auto is_signed = converts_to_signed(*instruction)) {
                watch_conversion_of(*instruction, *is_signed);
            } else if (!instruction->isBinaryOp() || !is_plain_integer(instruction->getType())) {
                continue;
            } else if (instruction->isShift()) {
                watch_shift_distance(*instruction);
            } else if (llvm::isa<llvm::OverflowingBinaryOperator>(instruction) &&
                       instruction->hasNoSignedWrap()) {
                watch_overflow(*instruction);
            }
        }
    }
}

} // namespace ulpbench::engine
