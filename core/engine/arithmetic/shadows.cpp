#include "core/engine/arithmetic/shadows.h"

#include "core/base/error.h"
#include "core/engine/runtime/calls.h"
#include "core/engine/runtime/thread.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace ulpbench::engine {
namespace {

using llvm::dyn_cast;
using llvm::Value;
using Op = llvm::Instruction;

/// Pointers and truth values never hold a float.
bool can_carry(const llvm::Type* type) {
    if (type->isAggregateType()) {
        return std::ranges::any_of(type->subtypes(), can_carry);
    }
    return type->isFPOrFPVectorTy() ||
           (type->isIntOrIntVectorTy() && type->getScalarSizeInBits() % 8 == 0);
}

/// A function of the kernel, which knows of shadows.
bool calls_kernel_code(const llvm::CallBase& call) {
    const auto* const callee = dyn_cast<llvm::Function>(call.getCalledOperand());
    return callee != nullptr ? !callee->isDeclaration()
                             : !llvm::isa<llvm::Constant>(call.getCalledOperand());
}

std::size_t offset_in(const llvm::DataLayout& layout, llvm::Type* type,
                      llvm::ArrayRef<unsigned> indices) {
    std::size_t offset = 0;
    for (const unsigned index : indices) {
        auto* const record = dyn_cast<llvm::StructType>(type);
        type = record != nullptr ? record->getElementType(index) : type->getArrayElementType();
        offset += record != nullptr ? layout.getStructLayout(record)->getElementOffset(index)
                                    : index * layout.getTypeAllocSize(type);
    }
    return offset;
}

} // namespace

bool only_moves_bytes(const llvm::Instruction& instruction) {
    if (!instruction.isBinaryOp()) {
        return instruction.isCast() ||
               llvm::isa<llvm::PHINode, llvm::SelectInst, llvm::FreezeInst,
                         llvm::ExtractElementInst, llvm::InsertElementInst, llvm::ShuffleVectorInst,
                         llvm::ExtractValueInst, llvm::InsertValueInst>(instruction);
    }
    const auto* const constant = dyn_cast<llvm::ConstantInt>(instruction.getOperand(1));
    if (instruction.isShift()) {
        return constant == nullptr || constant->getValue().urem(8) == 0;
    }
    for (unsigned bit = 0; constant != nullptr && bit + 8 <= constant->getBitWidth(); bit += 8) {
        const std::uint64_t low = constant->getValue().extractBitsAsZExtValue(7, bit);
        if (low != 0 && (low != 0x7F || instruction.getOpcode() != Op::And)) {
            return false;
        }
    }
    return instruction.isBitwiseLogicOp();
}

Shadows::Shadows(llvm::Function& function, Context& context, Encoder encoder)
    : function_(function), context_(context), layout_(function.getParent()->getDataLayout()),
      scale_(context.shadow->scale()), encoder_(std::move(encoder)) {
    // Code goes before a marker of its own, so that none lands amid that of the next instruction.
    const auto marker = [&](llvm::Instruction* before) {
        return new llvm::FreezeInst(llvm::ConstantInt::getFalse(function.getContext()), "", before);
    };
    const std::vector<llvm::Instruction*> all = instructions_of(function);
    next_[nullptr] = marker(&*function.front().getFirstNonPHIOrDbgOrAlloca());
    for (llvm::Instruction* instruction : all) {
        const auto* const invoke = dyn_cast<llvm::InvokeInst>(instruction);
        if (invoke != nullptr || llvm::isa<llvm::PHINode>(instruction)) {
            llvm::BasicBlock* const block =
                invoke != nullptr ? invoke->getNormalDest() : instruction->getParent();
            next_[instruction] = marker(&*block->getFirstInsertionPt());
        } else if (!instruction->isTerminator() && !llvm::isa<llvm::AllocaInst>(instruction)) {
            next_[instruction] = marker(instruction->getNextNode());
        }
    }
}

llvm::Instruction* Shadows::after(Value* value) const {
    return next_.lookup(llvm::isa<llvm::Instruction>(value) ? value : nullptr);
}

llvm::IntegerType* Shadows::type_for(llvm::Type* type) const {
    return llvm::IntegerType::get(type->getContext(),
                                  layout_.getTypeStoreSizeInBits(type) * scale_);
}

Value* Shadows::scratch(Builder& builder, llvm::IntegerType* type) {
    Value*& slot = scratch_[type];
    return slot = slot != nullptr ? slot : emit_slot(builder, type);
}

Value* Shadows::of(Value* value) {
    if (const auto known = known_.find(value); known != known_.end()) {
        return known->second;
    }
    auto* const instruction = dyn_cast<llvm::Instruction>(value);
    if (instruction == nullptr || !can_carry(value->getType()) || after(value) == nullptr) {
        return nullptr;
    }
    Value* shadow = encoder_(value);
    shadow = shadow != nullptr ? shadow : derive(*instruction);
    const auto* const constant = llvm::dyn_cast_or_null<llvm::Constant>(shadow);
    return known_[value] = constant != nullptr && constant->isNullValue() ? nullptr : shadow;
}

Value* Shadows::or_blank(Value* value) {
    Value* const shadow = of(value);
    return shadow != nullptr ? shadow : llvm::Constant::getNullValue(type_for(value->getType()));
}

Value* Shadows::derive(llvm::Instruction& instruction) {
    Builder builder(after(&instruction));
    llvm::IntegerType* const type = type_for(instruction.getType());
    if (auto* const load = dyn_cast<llvm::LoadInst>(&instruction)) {
        Value* const slot = scratch(builder, type);
        emit_call(builder, read_shadow, builder.getVoidTy(),
                  {context(builder), load->getPointerOperand(),
                   builder.getInt64(layout_.getTypeStoreSize(load->getType())), slot});
        return builder.CreateLoad(type, slot);
    }
    if (!only_moves_bytes(instruction)) {
        return nullptr;
    }
    if (auto* const phi = dyn_cast<llvm::PHINode>(&instruction)) {
        open_phis_.push_back(phi);
        return Builder(phi).CreatePHI(type, phi->getNumIncomingValues());
    }
    const bool is_vector = instruction.getType()->isVectorTy();
    if (auto* const choice = dyn_cast<llvm::SelectInst>(&instruction)) {
        Value* const if_true = or_blank(choice->getTrueValue());
        Value* const if_false = or_blank(choice->getFalseValue());
        return if_true == if_false || choice->getCondition()->getType()->isVectorTy()
                   ? if_true
                   : builder.CreateSelect(choice->getCondition(), if_true, if_false);
    }
    if (instruction.isCast() || instruction.getOpcode() == Op::Freeze) {
        const bool keeps_lanes =
            !is_vector || !instruction.isCast() || instruction.getOpcode() == Op::BitCast;
        Value* const source = keeps_lanes ? of(instruction.getOperand(0)) : nullptr;
        return source != nullptr ? builder.CreateZExtOrTrunc(source, type) : nullptr;
    }
    if (instruction.isBinaryOp()) {
        return is_vector               ? nullptr
               : instruction.isShift() ? of_shift(instruction)
                                       : of_bitwise(instruction);
    }
    return of_part(instruction);
}

/// A byte keeps its shadow where the other operand's byte leaves it alone, but for the sign.
Value* Shadows::of_bitwise(llvm::Instruction& instruction) {
    const std::array<Value*, 2> shadows{of(instruction.getOperand(0)),
                                        of(instruction.getOperand(1))};
    Builder builder(after(&instruction));
    llvm::IntegerType* const type = type_for(instruction.getType());
    Value* const blank = llvm::Constant::getNullValue(type);
    Value* const neutral = builder.getInt8(instruction.getOpcode() == Op::And ? 0x7F : 0);
    Value* result = nullptr;
    for (const unsigned side : {0, 1}) {
        if (shadows.at(side) == nullptr) {
            continue;
        }
        Value* mask = blank;
        for (unsigned bit = 0; bit < instruction.getType()->getIntegerBitWidth(); bit += 8) {
            Value* const byte = builder.CreateTrunc(
                builder.CreateLShr(instruction.getOperand(1 - side), bit), builder.getInt8Ty());
            Value* const kept = llvm::ConstantInt::get(
                type,
                llvm::APInt::getBitsSet(type->getBitWidth(), bit * scale_, (bit + 8) * scale_));
            mask = builder.CreateOr(
                builder.CreateSelect(builder.CreateICmpEQ(builder.CreateAnd(byte, 0x7F), neutral),
                                     kept, blank),
                mask);
        }
        Value* const part = builder.CreateAnd(shadows.at(side), mask);
        result = result != nullptr ? builder.CreateOr(result, part) : part;
    }
    return result;
}

Value* Shadows::of_shift(llvm::Instruction& instruction) {
    Value* const source = of(instruction.getOperand(0));
    if (source == nullptr) {
        return nullptr;
    }
    Builder builder(after(&instruction));
    llvm::Type* const type = source->getType();
    Value* const distance = instruction.getOperand(1);
    Value* const scaled =
        builder.CreateShl(builder.CreateZExt(distance, type), std::countr_zero(scale_));
    return builder.CreateSelect(
        builder.CreateIsNull(builder.CreateAnd(distance, 7)),
        builder.CreateBinOp(instruction.getOpcode() == Op::Shl ? Op::Shl : Op::LShr, source,
                            scaled),
        llvm::Constant::getNullValue(type));
}

/// Lanes of vectors, and members of aggregates.
Value* Shadows::of_part(llvm::Instruction& instruction) {
    Value* const whole = instruction.getOperand(0);
    const bool inserts = llvm::isa<llvm::InsertElementInst, llvm::InsertValueInst>(instruction);
    auto* const shuffle = dyn_cast<llvm::ShuffleVectorInst>(&instruction);
    Value* const second = inserts || shuffle != nullptr ? of(instruction.getOperand(1)) : nullptr;
    if (of(whole) == nullptr && second == nullptr) {
        return nullptr;
    }
    Value* const source = or_blank(whole);
    Builder builder(after(&instruction));
    llvm::IntegerType* const type = type_for(instruction.getType());
    const std::size_t lane_bits = whole->getType()->getScalarSizeInBits() * scale_;
    if (shuffle != nullptr) {
        const int lanes = static_cast<int>(source->getType()->getIntegerBitWidth() / lane_bits);
        Value* result = llvm::Constant::getNullValue(type);
        for (const auto& [lane, from] : llvm::enumerate(shuffle->getShuffleMask())) {
            if (Value* const side = from < 0 ? nullptr : from < lanes ? source : second) {
                Value* const part =
                    builder.CreateTrunc(builder.CreateLShr(side, from % lanes * lane_bits),
                                        builder.getIntNTy(lane_bits));
                result = builder.CreateOr(
                    builder.CreateShl(builder.CreateZExt(part, type), lane * lane_bits), result);
            }
        }
        return result;
    }
    Value* start = nullptr;
    if (whole->getType()->isVectorTy()) {
        Value* const lane = builder.CreateZExtOrTrunc(instruction.getOperand(inserts ? 2 : 1),
                                                      builder.getInt32Ty());
        start = builder.CreateMul(lane, builder.getInt32(lane_bits));
    } else {
        const auto indices = inserts ? llvm::cast<llvm::InsertValueInst>(instruction).getIndices()
                                     : llvm::cast<llvm::ExtractValueInst>(instruction).getIndices();
        start = builder.getInt32(8 * scale_ * offset_in(layout_, whole->getType(), indices));
    }
    start = builder.CreateZExtOrTrunc(start, source->getType());
    if (!inserts) {
        return builder.CreateTrunc(builder.CreateLShr(source, start), type);
    }
    const auto placed = [&](Value* part) {
        return builder.CreateShl(builder.CreateZExt(part, type), start);
    };
    Value* const ones =
        llvm::Constant::getAllOnesValue(type_for(instruction.getOperand(1)->getType()));
    Value* const rest = builder.CreateAnd(source, builder.CreateNot(placed(ones)));
    return second != nullptr ? builder.CreateOr(placed(second), rest) : rest;
}

bool Shadows::complete_phis() {
    const std::vector<llvm::PHINode*> phis = std::exchange(open_phis_, {});
    for (llvm::PHINode* phi : phis) {
        auto* const shadow = llvm::cast<llvm::PHINode>(known_[phi]);
        for (unsigned index = 0; index < phi->getNumIncomingValues(); ++index) {
            shadow->addIncoming(or_blank(phi->getIncomingValue(index)),
                                phi->getIncomingBlock(index));
        }
    }
    return !phis.empty();
}

Value* Shadows::passed_at(Builder& builder, std::size_t& offset, llvm::Type* type) {
    const std::size_t start = offset;
    offset += llvm::alignTo(type_for(type)->getBitWidth() / 8, 16);
    if (offset > sizeof(Thread::passed)) {
        throw Error(ErrorCode::unsupported, "one of its functions takes too much by value");
    }
    return builder.CreateConstGEP1_64(builder.getInt8Ty(), emit_thread(builder),
                                      offsetof(Thread, passed) + start);
}

void Shadows::receive() {
    const auto take = [&](Value& value, std::size_t& offset) {
        if (can_carry(value.getType())) {
            Builder builder(after(&value));
            known_[&value] = builder.CreateLoad(type_for(value.getType()),
                                                passed_at(builder, offset, value.getType()));
        }
    };
    std::size_t offset = 0;
    for (llvm::Argument& argument : function_.args()) {
        take(argument, offset);
    }
    for (llvm::Instruction* instruction : instructions_of(function_)) {
        const auto* const call = dyn_cast<llvm::CallBase>(instruction);
        if (call != nullptr && calls_kernel_code(*call)) {
            take(*instruction, offset = 0);
        }
    }
}

void Shadows::pass_on(llvm::Instruction& instruction) {
    const auto give = [&](llvm::iterator_range<llvm::Use*> values) {
        std::size_t offset = 0;
        for (Value* value : values) {
            if (can_carry(value->getType())) {
                Value* const shadow = or_blank(value);
                Builder builder(&instruction);
                builder.CreateStore(shadow, passed_at(builder, offset, value->getType()));
            }
        }
    };
    if (auto* const store = dyn_cast<llvm::StoreInst>(&instruction)) {
        Value* const value = store->getValueOperand();
        Value* const shadow = of(value);
        Builder builder(store);
        std::vector<Value*> arguments{context(builder), store->getPointerOperand(),
                                      builder.getInt64(layout_.getTypeStoreSize(value->getType()))};
        if (shadow != nullptr) {
            arguments.push_back(scratch(builder, type_for(value->getType())));
            builder.CreateStore(shadow, arguments.back());
            emit_call(builder, write_shadow, builder.getVoidTy(), arguments);
        } else if (can_carry(value->getType())) {
            emit_call(builder, clear_shadow, builder.getVoidTy(), arguments);
        }
    } else if (auto* const fill = dyn_cast<llvm::MemIntrinsic>(&instruction)) {
        Builder builder(fill);
        Value* const bytes = builder.CreateZExt(fill->getLength(), builder.getInt64Ty());
        if (auto* const copy = dyn_cast<llvm::MemTransferInst>(fill)) {
            emit_call(builder, copy_shadow, builder.getVoidTy(),
                      {context(builder), copy->getRawDest(), copy->getRawSource(), bytes});
        } else {
            emit_call(builder, clear_shadow, builder.getVoidTy(),
                      {context(builder), fill->getRawDest(), bytes});
        }
    } else if (auto* const call = dyn_cast<llvm::CallBase>(&instruction)) {
        if (calls_kernel_code(*call)) {
            give(call->args());
        }
    } else if (llvm::isa<llvm::ReturnInst>(instruction)) {
        give(instruction.operands());
    }
}

} // namespace ulpbench::engine
