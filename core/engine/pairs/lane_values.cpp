#include "core/engine/pairs/lane_values.h"

#include "core/engine/lower/constants.h"
#include "core/engine/lower/editing.h"
#include "core/engine/pairs/lanes.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace ulpbench::engine {

using llvm::dyn_cast;
using llvm::Value;

LaneValues::LaneValues(llvm::Function& entry, const Reach& reach, llvm::Function& function,
                       unsigned lanes, bool by_element)
    : entry_(entry), reach_(reach), function_(function), lanes_(lanes), by_element_(by_element),
      layout_(entry.getParent()->getDataLayout()),
      builder_(llvm::BasicBlock::Create(function.getContext(), "", &function)),
      math_(builder_, lanes), memory_(builder_, lanes, reach, layout_),
      doubt_(variable(zero(builder_.getInt1Ty()).high)),
      missed_barrier_(variable(zero(builder_.getInt1Ty()).high)) {}

llvm::Type* LaneValues::lanes_of(llvm::Type* type) {
    if (type->isFloatingPointTy() || type->isPointerTy()) {
        type = type->isPointerTy() ? builder_.getInt64Ty() : builder_.getDoubleTy();
    } else if (!type->isIntegerTy() || type->getIntegerBitWidth() > 64) {
        throw NotForPairs{};
    }
    return llvm::FixedVectorType::get(type, lanes_);
}

Pair LaneValues::zero(llvm::Type* type) {
    Value* const part = llvm::Constant::getNullValue(lanes_of(type));
    return {part, type->isFloatingPointTy() ? part : nullptr};
}

Value* LaneValues::variable(Value* initial) {
    if (initial == nullptr) {
        return nullptr;
    }
    Value* const slot = emit_slot(builder_, initial->getType());
    builder_.CreateStore(initial, slot);
    return slot;
}

Value* LaneValues::read(Value* slot) {
    return slot == nullptr
               ? nullptr
               : builder_.CreateLoad(llvm::cast<llvm::AllocaInst>(slot)->getAllocatedType(), slot);
}

void LaneValues::add_lanes(Value* slot, Value* mask) {
    builder_.CreateStore(builder_.CreateOr(read(slot), mask), slot);
}

Value* LaneValues::within_mask(Value* condition) {
    return builder_.CreateAnd(mask_, builder_.CreateFreeze(condition));
}

Value* LaneValues::id(unsigned row) {
    llvm::Type* const type = lanes_of(builder_.getInt32Ty());
    return builder_.CreateAlignedLoad(
        type,
        builder_.CreateConstGEP1_64(builder_.getInt32Ty(), function_.getArg(LaneParameter::ids),
                                    std::uint64_t{row} * lanes_),
        llvm::Align(4));
}

Pair LaneValues::get(Value* value) {
    if (const auto found = values_.find(value); found != values_.end()) {
        return found->second;
    }
    if (const ReachedArray* const array = reach_.array_at(value)) {
        Value* const start = memory_.address_of(*array);
        const bool is_indexed = by_element_ && array->kind == ReachedArray::Kind::results;
        return {!is_indexed ? start
                            : builder_.CreateAdd(
                                  start, builder_.CreateShl(builder_.CreateZExt(id(group_id_row),
                                                                                start->getType()),
                                                            std::countr_zero(sizeof(Wide))))};
    }
    if (const auto* const number = dyn_cast<llvm::ConstantFP>(value)) {
        return math_.constant(exact_value(number->getValueAPF()));
    }
    if (auto* const whole = dyn_cast<llvm::ConstantInt>(value)) {
        return {llvm::ConstantInt::get(lanes_of(whole->getType()), whole->getValue())};
    }
    if (llvm::isa<llvm::UndefValue, llvm::ConstantPointerNull>(value) ||
        value == entry_.getArg(0)) {
        return zero(value->getType());
    }
    if (auto* const expression = dyn_cast<llvm::ConstantExpr>(value)) {
        return of_operator(*llvm::cast<llvm::Operator>(expression));
    }
    throw NotForPairs{};
}

Pair LaneValues::of_operator(llvm::Operator& operation) {
    llvm::Type* const type = operation.getType();
    Value* const first = operation.getOperand(0);
    if (const auto* const place = dyn_cast<llvm::GEPOperator>(&operation)) {
        llvm::MapVector<Value*, llvm::APInt> indices;
        llvm::APInt offset(64, 0);
        if (!place->collectOffset(layout_, 64, indices, offset)) {
            throw NotForPairs{};
        }
        Value* address =
            builder_.CreateAdd(get(first).high, llvm::ConstantInt::get(lanes_of(type), offset));
        for (const auto& [index, scale] : indices) {
            address = builder_.CreateAdd(
                address, builder_.CreateMul(builder_.CreateSExt(get(index).high, lanes_of(type)),
                                            llvm::ConstantInt::get(lanes_of(type), scale)));
        }
        return {address};
    }
    // The addresses of private and local memory are not those of the run in binary128.
    if (!llvm::Instruction::isCast(operation.getOpcode()) || holds_floats(type) ||
        holds_floats(first->getType()) || type->isPointerTy() != first->getType()->isPointerTy()) {
        throw NotForPairs{};
    }
    return {builder_.CreateIntCast(get(first).high, lanes_of(type),
                                   operation.getOpcode() == llvm::Instruction::SExt)};
}

Pair LaneValues::of_field(std::size_t offset, llvm::Type* type) {
    if (offset == offsetof(WorkItem, local_memory)) {
        return {llvm::ConstantInt::get(lanes_of(type), local_address)};
    }
    if (!type->isIntegerTy(32) || offset > offsetof(WorkItem, dynamic_local_bytes)) {
        throw NotForPairs{};
    }
    if (offset == offsetof(WorkItem, lane)) {
        return {builder_.CreateURem(id(rank_row),
                                    memory_.from_words(type, offsetof(WorkItem, warp_size)))};
    }
    return {offset < offsetof(WorkItem, local_size) ? id(offset / 4)
            : offset == offsetof(WorkItem, rank)    ? id(rank_row)
                                                    : memory_.from_words(type, offset)};
}

Pair LaneValues::of_input(const Input& input) {
    if (by_element_ && input.argument == 0) {
        if (!input.type->isIntegerTy()) {
            throw NotForPairs{};
        }
        return {builder_.CreateZExtOrTrunc(id(group_id_row), lanes_of(input.type))};
    }
    llvm::Type* const type = lanes_of(input.type)->getScalarType();
    return {memory_.from_words(type, 8 * input.word),
            type->isDoubleTy() ? memory_.from_words(type, 8 * input.word + 8) : nullptr};
}

Pair LaneValues::of_access(llvm::Instruction& access) {
    if (const auto field = reach_.field_of(access)) {
        return of_field(*field, access.getType());
    }
    if (const auto input = reach_.inputs().find(&access); input != reach_.inputs().end()) {
        return of_input(input->second);
    }
    if (reach_.arrays_of(access).empty()) {
        return zero(access.getType()); // The address of an argument.
    }
    Value* const address =
        builder_.CreateFreeze(get(llvm::getLoadStorePointerOperand(&access)).high);
    Value* missed = nullptr;
    Pair loaded;
    if (auto* const store = dyn_cast<llvm::StoreInst>(&access)) {
        memory_.store(access, address, get(store->getValueOperand()), mask_, missed);
    } else {
        loaded = memory_.load(access, address, mask_, missed);
    }
    add_lanes(doubt_, missed);
    return loaded;
}

Pair LaneValues::of_call(llvm::CallInst& call) {
    const llvm::Intrinsic::ID intrinsic = call.getIntrinsicID();
    if (!operation_name(&call).empty()) {
        llvm::SmallVector<Pair, 4> operands;
        for (Value* operand : call.args()) {
            operands.push_back(get(operand));
        }
        const Pair result = math_.evaluate(Operation(call), operands);
        if (Value* const doubt = math_.take_doubt()) {
            add_lanes(doubt_, within_mask(doubt));
        }
        return result;
    }
    if (call.getCalledOperand()->getName() == "ulpbench_barrier") {
        // A lane that was not here has ended, or else the barrier is divergent.
        add_lanes(doubt_, builder_.CreateAnd(mask_, read(missed_barrier_)));
        add_lanes(missed_barrier_, builder_.CreateNot(mask_));
        emit_call(builder_, "ulpbench_barrier", builder_.getVoidTy(), {builder_.getInt32(0)});
        waits_ = true;
        return {};
    }
    if (intrinsic == llvm::Intrinsic::not_intrinsic) {
        return zero(call.getType()); // The address of the `WorkItem`.
    }
    if (llvm::cast<llvm::IntrinsicInst>(call).isAssumeLikeIntrinsic() && call.use_empty()) {
        return {};
    }
    if (!llvm::isTriviallyVectorizable(intrinsic) || holds_floats(call.getFunctionType())) {
        throw NotForPairs{};
    }
    llvm::SmallVector<Value*, 3> operands(call.args());
    for (unsigned index = 0; index < operands.size(); ++index) {
        if (!llvm::isVectorIntrinsicWithScalarOpAtArg(intrinsic, index)) {
            operands[index] = get(operands[index]).high;
        }
    }
    return {builder_.CreateIntrinsic(lanes_of(call.getType()), intrinsic, operands)};
}

Pair LaneValues::of_binary(const llvm::BinaryOperator& operation) {
    Value* left = get(operation.getOperand(0)).high;
    Value* right = get(operation.getOperand(1)).high;
    if (operation.isIntDivRem() && !llvm::isa<llvm::ConstantInt>(operation.getOperand(1))) {
        // No lane may trap, whatever it holds.
        Value* const one = llvm::ConstantInt::get(right->getType(), 1);
        right = builder_.CreateFreeze(right);
        Value* const is_safe =
            builder_.CreateICmpUGT(builder_.CreateAdd(right, one), one); // Neither 0 nor -1.
        add_lanes(doubt_, within_mask(builder_.CreateNot(is_safe)));
        right = builder_.CreateSelect(is_safe, right, one);
    }
    return {builder_.CreateBinOp(operation.getOpcode(), left, right)};
}

Pair LaneValues::of_instruction(llvm::Instruction& instruction) {
    if (const auto* const phi = dyn_cast<llvm::PHINode>(&instruction)) {
        return {read(phis_[phi].high), read(phis_[phi].low)};
    }
    if (llvm::isa<llvm::AllocaInst>(instruction)) {
        return reach_.array_at(&instruction) != nullptr ? get(&instruction)
                                                        : zero(instruction.getType());
    }
    if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction)) {
        return of_access(instruction);
    }
    if (auto* const call = dyn_cast<llvm::CallInst>(&instruction)) {
        return of_call(*call);
    }
    if (const auto* const operation = dyn_cast<llvm::BinaryOperator>(&instruction)) {
        return of_binary(*operation);
    }
    if (auto* const comparison = dyn_cast<llvm::ICmpInst>(&instruction)) {
        Value* const left = get(comparison->getOperand(0)).high;
        return {builder_.CreateICmp(comparison->getPredicate(), left,
                                    get(comparison->getOperand(1)).high)};
    }
    if (auto* const choice = dyn_cast<llvm::SelectInst>(&instruction)) {
        Value* const condition = get(choice->getCondition()).high;
        const Pair first = get(choice->getTrueValue());
        const Pair second = get(choice->getFalseValue());
        return {builder_.CreateSelect(condition, first.high, second.high),
                first.low != nullptr ? builder_.CreateSelect(condition, first.low, second.low)
                                     : nullptr};
    }
    if (llvm::isa<llvm::FreezeInst>(instruction)) {
        const Pair value = get(instruction.getOperand(0));
        return {builder_.CreateFreeze(value.high), value.low};
    }
    return of_operator(llvm::cast<llvm::Operator>(instruction));
}

} // namespace ulpbench::engine
