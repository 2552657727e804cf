// Variables that are used before they have a value, or that outlive what they refer to. One that
// stays in memory is left to the watch on accesses. For one that LLVM moves into registers, a
// number follows its first value through the code: that of the variable while the value is still
// the first, and otherwise 0.
#include "core/engine/lower/editing.h"
#include "core/engine/watch/passes.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace ulpbench::engine {
namespace {

using llvm::Value;

/// Clang's own temporaries have a dot in their name, or one of these.
bool is_declared_variable(const llvm::AllocaInst& slot) {
    const llvm::StringRef stem = slot.getName().rtrim("0123456789");
    return slot.isStaticAlloca() && !stem.empty() && !stem.contains('.') &&
           !llvm::is_contained({"retval", "tmp", "coerce", "saved_stack"}, stem);
}

/// LLVM spreads the first byte over a value by multiplying it with 0x0101...
bool spreads_byte(const llvm::Instruction& instruction) {
    const auto* const factor = instruction.getOpcode() == llvm::Instruction::Mul
                                   ? llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(1))
                                   : nullptr;
    return factor != nullptr && factor->getBitWidth() % 8 == 0 &&
           factor->getValue() == llvm::APInt::getSplat(factor->getBitWidth(), llvm::APInt(8, 1));
}

bool only_passes_on(const llvm::Instruction& instruction, const Value* value) {
    if (const auto* const choice = llvm::dyn_cast<llvm::SelectInst>(&instruction)) {
        return choice->getCondition() != value;
    }
    return instruction.isCast() ||
           llvm::isa<llvm::PHINode, llvm::FreezeInst, llvm::InsertElementInst,
                     llvm::ExtractElementInst, llvm::ShuffleVectorInst, llvm::InsertValueInst,
                     llvm::ExtractValueInst>(instruction) ||
           spreads_byte(instruction);
}

/// Marks the bytes of `type`, which lies at `offset`, that belong to some member. Clang spells out
/// the end of a struct with `alignas` as an array of bytes.
void mark_members(llvm::Type* type, std::size_t offset, llvm::Align alignment,
                  const llvm::DataLayout& layout, llvm::BitVector& members) {
    if (auto* const record = llvm::dyn_cast<llvm::StructType>(type)) {
        for (const auto [index, part] : llvm::enumerate(record->elements())) {
            const bool is_filling = index > 0 && index + 1 == record->getNumElements() &&
                                    part->isArrayTy() &&
                                    part->getArrayElementType()->isIntegerTy(8) &&
                                    part->getArrayNumElements() < alignment.value() &&
                                    alignment > layout.getABITypeAlign(record);
            if (!is_filling) {
                mark_members(part, offset + layout.getStructLayout(record)->getElementOffset(index),
                             alignment, layout, members);
            }
        }
    } else if (type->isArrayTy() && type->getArrayElementType()->isAggregateType()) {
        llvm::Type* const part = type->getArrayElementType();
        for (std::size_t index = 0; index < type->getArrayNumElements(); ++index) {
            mark_members(part, offset + index * layout.getTypeAllocSize(part), alignment, layout,
                         members);
        }
    } else {
        members.set(offset, offset + layout.getTypeStoreSize(type));
    }
}

/// Padding is copied with its struct, and nobody can give it a value.
void zero_padding(Builder& builder, llvm::AllocaInst& slot, const llvm::DataLayout& layout) {
    constexpr std::size_t most_bytes = 4096;
    const std::size_t bytes = layout.getTypeAllocSize(slot.getAllocatedType());
    if (!slot.getAllocatedType()->isAggregateType() || bytes > most_bytes) {
        return;
    }
    llvm::BitVector members(bytes + 1);
    members.set(bytes);
    mark_members(slot.getAllocatedType(), 0, slot.getAlign(), layout, members);
    for (int first = members.find_first_unset(); first >= 0;) {
        const int end = members.find_next(first);
        builder.CreateMemSet(builder.CreateConstGEP1_64(builder.getInt8Ty(), &slot, first),
                             builder.getInt8(0), end - first, {});
        first = members.find_next_unset(end);
    }
}

/// The temporaries that a call is given by reference, also through the calls in its arguments.
void collect_temporaries(llvm::CallBase& call, std::vector<llvm::AllocaInst*>& temporaries) {
    for (Value* argument : call.args()) {
        Value* const source = argument->stripPointerCasts();
        if (auto* const slot = llvm::dyn_cast<llvm::AllocaInst>(source);
            slot != nullptr && slot->getName().starts_with("ref.tmp")) {
            temporaries.push_back(slot);
        } else if (auto* const inner = llvm::dyn_cast<llvm::CallBase>(source);
                   inner != nullptr && inner->getType()->isPointerTy()) {
            collect_temporaries(*inner, temporaries);
        }
    }
}

/// As in `const float& v = std::max(x, 0.f)`: a call does not prolong the life of its arguments.
void watch_kept_result(llvm::StoreInst& store) {
    auto* const call = llvm::dyn_cast<llvm::CallBase>(store.getValueOperand());
    const auto* const variable =
        llvm::dyn_cast<llvm::AllocaInst>(store.getPointerOperand()->stripPointerCasts());
    if (call == nullptr || !call->getType()->isPointerTy() || variable == nullptr ||
        (variable->hasName() &&
         !is_declared_variable(*variable))) { // A structured binding has none.
        return;
    }
    std::vector<llvm::AllocaInst*> temporaries;
    collect_temporaries(*call, temporaries);
    Builder builder(&store);
    builder.SetCurrentDebugLocation(call->getDebugLoc());
    for (llvm::AllocaInst* slot : temporaries) {
        Value* const offset = builder.CreateSub(builder.CreatePtrToInt(call, builder.getInt64Ty()),
                                                builder.CreatePtrToInt(slot, builder.getInt64Ty()));
        const std::size_t bytes = store.getDataLayout().getTypeAllocSize(slot->getAllocatedType());
        Value* const dangles = builder.CreateICmpULT(offset, builder.getInt64(bytes));
        emit_call(builder, "ulpbench_watch_dangling", builder.getVoidTy(),
                  {builder.CreateZExt(dangles, builder.getInt32Ty()), builder.getInt32(0)});
    }
}

class FirstValues {
public:
    FirstValues(SiteTable& sites, MemoryWatch& memory) : sites_(sites), memory_(memory) {}

    void run(llvm::Function& function) {
        std::vector<llvm::CallInst*> marks;
        for (llvm::Instruction* instruction : instructions_of(function)) {
            auto* const call = llvm::dyn_cast<llvm::CallInst>(instruction);
            if (call != nullptr && call->getCalledOperand()->getName() == first_value_mark) {
                marks.push_back(call);
            }
        }
        for (llvm::CallInst* mark : marks) {
            replace_fills(*mark);
            numbers_[mark] = mark->getArgOperand(0);
            carriers_.insert(mark);
        }
        for (const auto& [value, user] : find_uses()) {
            Value* const number = number_of(value);
            Builder builder(user);
            emit_call(builder,
                      +[](MemoryWatch* memory, unsigned variable, int site) {
                          if (variable != 0) {
                              memory->use_unwritten(variable, site);
                          }
                      },
                      builder.getVoidTy(),
                      {address_constant(builder, &memory_), number, sites_.add(*user)});
        }
        for (llvm::CallInst* mark : marks) {
            Builder builder(mark);
            replace(*mark, as_pure(emit_call(
                               builder,
                               +[](MemoryWatch* memory, unsigned variable) {
                                   return memory->first_value(variable);
                               },
                               builder.getInt8Ty(),
                               {address_constant(builder, &memory_), mark->getArgOperand(0)})));
        }
    }

private:
    void replace_fills(llvm::CallInst& mark) {
        for (llvm::User* user : llvm::to_vector(mark.users())) {
            if (auto* const fill = llvm::dyn_cast<llvm::MemSetInst>(user)) {
                Builder builder(fill);
                emit_call(builder,
                          +[](MemoryWatch* memory, void* address, std::size_t bytes) {
                              memory->make_fresh(address, bytes);
                          },
                          builder.getVoidTy(),
                          {address_constant(builder, &memory_), fill->getRawDest(),
                           builder.CreateZExt(fill->getLength(), builder.getInt64Ty())});
                fill->eraseFromParent();
            }
        }
    }

    std::vector<std::pair<Value*, llvm::Instruction*>> find_uses() {
        std::vector<std::pair<Value*, llvm::Instruction*>> uses;
        for (std::size_t index = 0; index < carriers_.size(); ++index) {
            Value* const value = carriers_[index];
            for (llvm::User* user : value->users()) {
                auto* const instruction = llvm::cast<llvm::Instruction>(user);
                if (only_passes_on(*instruction, value)) {
                    carriers_.insert(instruction);
                } else {
                    uses.emplace_back(value, instruction);
                }
            }
        }
        return uses;
    }

    Value* number_of(Value* value) {
        llvm::IntegerType* const type = llvm::Type::getInt32Ty(value->getContext());
        if (!carriers_.contains(value)) {
            return llvm::ConstantInt::get(type, 0);
        }
        if (Value* const known = numbers_.lookup(value)) {
            return known;
        }
        auto* const instruction = llvm::cast<llvm::Instruction>(value);
        Builder builder(instruction);
        if (auto* const phi = llvm::dyn_cast<llvm::PHINode>(value)) {
            llvm::PHINode* const number = builder.CreatePHI(type, phi->getNumIncomingValues());
            numbers_[value] = number;
            for (unsigned index = 0; index < phi->getNumIncomingValues(); ++index) {
                number->addIncoming(number_of(phi->getIncomingValue(index)),
                                    phi->getIncomingBlock(index));
            }
            return number;
        }
        std::vector<Value*> parts;
        for (Value* operand : instruction->operands()) {
            parts.push_back(number_of(operand));
        }
        Value* number = parts.front();
        if (auto* const choice = llvm::dyn_cast<llvm::SelectInst>(value);
            choice != nullptr && !choice->getCondition()->getType()->isVectorTy()) {
            number = builder.CreateSelect(choice->getCondition(), parts[1], parts[2]);
        } else {
            for (Value* part : llvm::drop_begin(parts)) {
                number = builder.CreateBinaryIntrinsic(llvm::Intrinsic::umax, number, part);
            }
        }
        return numbers_[value] = number;
    }

    SiteTable& sites_;
    MemoryWatch& memory_;
    llvm::SetVector<Value*> carriers_;
    llvm::DenseMap<Value*, Value*> numbers_;
};

} // namespace

bool library_may_write(llvm::Module& module) {
    return llvm::any_of(instructions_of(module), [](const llvm::Instruction* instruction) {
        const auto* const call = llvm::dyn_cast<llvm::CallBase>(instruction);
        const llvm::Function* const callee = call != nullptr ? call->getCalledFunction() : nullptr;
        if (callee == nullptr || !callee->isDeclaration() || callee->isIntrinsic()) {
            return false;
        }
        const llvm::StringRef name = callee->getName();
        const bool only_reads = name == "free" || name.contains("printf") || name == "memcmp" ||
                                name.starts_with("_Zd") || name.starts_with("__cxa_") ||
                                name.starts_with("ulpbench") || call->doesNotReturn();
        return !only_reads && llvm::any_of(call->args(), [](const Value* argument) {
            return argument->getType()->isPointerTy() && !llvm::isa<llvm::Constant>(argument);
        });
    });
}

void watch_temporaries(llvm::Module& module, const SourceFiles& files) {
    for (llvm::Function& function : module) {
        if (!is_users_own(function, files)) {
            continue;
        }
        for (llvm::Instruction* instruction : instructions_of(function)) {
            if (auto* const store = llvm::dyn_cast<llvm::StoreInst>(instruction)) {
                watch_kept_result(*store);
            }
        }
    }
}

void mark_variables(llvm::Module& module, const SourceFiles& files, MemoryWatch& memory) {
    if (library_may_write(module)) {
        return;
    }
    for (llvm::Function& function : module) {
        if (!is_users_own(function, files)) {
            continue;
        }
        Builder builder(&*function.front().getFirstNonPHIOrDbgOrAlloca());
        builder.SetCurrentDebugLocation({});
        for (llvm::Instruction& instruction : function.front()) {
            auto* const slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
            if (slot == nullptr || !is_declared_variable(*slot) ||
                !slot->comesBefore(&*builder.GetInsertPoint())) {
                continue;
            }
            Value* const first =
                as_pure(emit_call(builder, first_value_mark, builder.getInt8Ty(),
                                  {builder.getInt32(memory.add_variable(slot->getName().str()))}));
            builder.CreateMemSet(
                slot, first, module.getDataLayout().getTypeAllocSize(slot->getAllocatedType()), {});
            zero_padding(builder, *slot, module.getDataLayout());
        }
    }
}

void watch_variables(llvm::Module& module, SiteTable& sites, MemoryWatch& memory) {
    for (llvm::Function& function : module) {
        FirstValues(sites, memory).run(function);
    }
}

} // namespace ulpbench::engine
