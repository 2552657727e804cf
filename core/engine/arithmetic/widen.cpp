#include "core/engine/arithmetic/widen.h"

#include "core/engine/arithmetic/evaluate.h"
#include "core/engine/arithmetic/shadows.h"
#include "core/engine/arithmetic/traced.h"
#include "core/engine/runtime/calls.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include <cmath>

namespace ulpbench::engine {
namespace {

using llvm::dyn_cast;
using llvm::Value;

/// Adding such a constant rounds on purpose: 2^23 and a little, which leaves a whole number, or
/// 1.5 times a large power of two.
bool is_magic(Value* value, Format format, int depth = 0) {
    if (const auto* const constant = dyn_cast<llvm::ConstantFP>(value)) {
        const int bits = layout_of(format).fraction_bits;
        int exponent = 0;
        const double fraction =
            std::frexp(std::abs(constant->getValueAPF().convertToDouble()), &exponent);
        const double rest = fraction - (fraction >= 0.75 ? 0.75 : 0.5);
        return (exponent - 1 == bits && rest < 0x1p-8) ||
               (fraction == 0.75 && exponent > bits - 10);
    }
    auto* const instruction = dyn_cast<llvm::Instruction>(value);
    const llvm::StringRef name = operation_name(value);
    if (instruction == nullptr || depth > 3) {
        return false;
    }
    if (name == "neg" || name == "copysign") {
        return is_magic(instruction->getOperand(0), format, depth + 1);
    }
    return llvm::isa<llvm::SelectInst, llvm::PHINode>(value) &&
           llvm::all_of(instruction->operands(), [&](Value* operand) {
               return operand->getType()->isIntegerTy() || is_magic(operand, format, depth + 1);
           });
}

class FunctionWidener {
public:
    FunctionWidener(llvm::Function& function, SiteTable& sites)
        : sites_(sites), order_(in_dominance_order(function)),
          shadows_(function, sites.context(), [this](Value* value) { return encoded(value); }),
          wide_type_(llvm::Type::getFP128Ty(function.getContext())) {}

    void run() {
        find_computed();
        shadows_.receive();
        std::vector<llvm::Instruction*> replaced_stores;
        for (llvm::Instruction* instruction : order_) {
            auto* const store = dyn_cast<llvm::StoreInst>(instruction);
            if (const auto operation = as_operation(instruction)) {
                evaluate(*operation);
            } else if (store != nullptr && computed_.contains(store->getValueOperand())) {
                store_wide(*store);
                replaced_stores.push_back(store);
            } else {
                shadows_.pass_on(*instruction);
            }
        }
        note_uses_of_bits();
        round_what_is_still_used();
        std::ranges::for_each(replaced_stores, &llvm::Instruction::eraseFromParent);
    }

private:
    static std::vector<llvm::Instruction*> in_dominance_order(llvm::Function& function) {
        llvm::removeUnreachableBlocks(function);
        for (llvm::Instruction* instruction : instructions_of(function)) {
            if (auto* const invoke = dyn_cast<llvm::InvokeInst>(instruction)) {
                llvm::SplitBlockPredecessors(invoke->getNormalDest(), {invoke->getParent()}, "");
            }
        }
        std::vector<llvm::Instruction*> order;
        for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal(&function)) {
            llvm::append_range(order, llvm::make_pointer_range(*block));
        }
        return order;
    }

    /// The results of operations, and the phi nodes and selections that one of them reaches.
    void find_computed() {
        std::vector<Value*> pending;
        for (llvm::Instruction* instruction : order_) {
            if (const auto operation = as_operation(instruction); operation && operation->result) {
                computed_[instruction] = instruction->getType()->isIntegerTy()
                                             ? *operation->result
                                             : format_of(instruction->getType());
                pending.push_back(instruction);
            }
        }
        while (!pending.empty()) {
            Value* const value = pending.back();
            pending.pop_back();
            for (llvm::User* user : value->users()) {
                if (llvm::isa<llvm::PHINode, llvm::SelectInst>(user) &&
                    user->getType()->isFloatingPointTy() &&
                    computed_.try_emplace(user, format_of(user->getType())).second) {
                    pending.push_back(user);
                }
            }
        }
    }

    Value* wide(Value* value, Format format) {
        Value* known = wide_.lookup({value, static_cast<int>(format)});
        if (known == nullptr) {
            known = derive_wide(value, format);
            wide_[{value, static_cast<int>(format)}] = known;
        }
        return known;
    }

    Value* derive_wide(Value* value, Format format) {
        Builder builder(shadows_.after(value));
        auto* const instruction = dyn_cast<llvm::Instruction>(value);
        // A float that is only moved may hold anything, so it is not looked at until it is used.
        if (computed_.contains(value) && value->getType()->isFloatingPointTy()) {
            if (auto* const choice = dyn_cast<llvm::SelectInst>(value)) {
                Value* const if_true = wide(choice->getTrueValue(), format);
                return builder.CreateSelect(choice->getCondition(), if_true,
                                            wide(choice->getFalseValue(), format));
            }
            open_phis_.push_back(llvm::cast<llvm::PHINode>(value));
            return Builder(instruction).CreatePHI(wide_type_, 2);
        }
        if (auto* const load = dyn_cast<llvm::LoadInst>(value)) {
            return emit_call(
                builder, calls_for(format).load, wide_type_,
                {shadows_.context(builder), load->getPointerOperand(), sites_.add(*load)});
        }
        Value* const shadow = shadows_.of(value);
        if (shadow == nullptr) {
            return emit_extend(builder, value, format);
        }
        Value* const slot = shadows_.scratch(builder, shadows_.type_for(value->getType()));
        builder.CreateStore(shadow, slot);
        return emit_call(builder, calls_for(format).decode, wide_type_,
                         {shadows_.context(builder), emit_bits(builder, value), slot,
                          sites_.add(instruction != nullptr ? *instruction : *order_.front())});
    }

    bool complete_phis() {
        const std::vector<llvm::PHINode*> phis = std::exchange(open_phis_, {});
        for (llvm::PHINode* phi : phis) {
            const Format format = format_of(phi->getType());
            auto* const wide_phi = llvm::cast<llvm::PHINode>(wide(phi, format));
            for (unsigned index = 0; index < phi->getNumIncomingValues(); ++index) {
                wide_phi->addIncoming(wide(phi->getIncomingValue(index), format),
                                      phi->getIncomingBlock(index));
            }
        }
        return !phis.empty();
    }

    void evaluate(const Operation& operation) {
        llvm::CallInst& call = operation.call;
        llvm::SmallVector<Value*, 4> operands(call.args());
        for (unsigned index = 0; index < operands.size(); ++index) {
            if (const auto format = operation.operand_format(index)) {
                operands[index] = wide(operands[index], *format);
            }
        }
        Builder builder(&call);
        const bool is_magic_sum = rounds_on_purpose(operation);
        Value* result = sites_.context().tracer != nullptr
                            ? emit_traced(builder, operation, operands, sites_)
                            : emit_wide(builder, operation, operands, Rounding::nearest_even);
        if (is_magic_sum) {
            Value* const bits =
                emit_call(builder, calls_for(*operation.result).round_as, builder.getInt128Ty(),
                          {result, builder.getInt32(static_cast<int>(operation.rounding)),
                           builder.getInt32(0)});
            Value* const exact = std::exchange(
                result, emit_extend(builder, emit_from_bits(builder, bits, call.getType()),
                                    *operation.result));
            note(builder, builder.CreateFCmpONE(exact, result), call);
        } else if (operation.name == "nextafter") {
            note(builder, builder.getTrue(), call);
        }
        if (operation.result) {
            wide_[{&call, static_cast<int>(computed_[&call])}] = result;
        } else {
            replacements_.emplace_back(&call, result);
        }
    }

    void store_wide(llvm::StoreInst& store) {
        const Format format = computed_[store.getValueOperand()];
        Value* const value = wide(store.getValueOperand(), format);
        Builder builder(&store);
        emit_call(builder, calls_for(format).store, builder.getVoidTy(),
                  {shadows_.context(builder), store.getPointerOperand(), value});
    }

    Value* encoded(Value* value) {
        const auto found = computed_.find(value);
        if (found == computed_.end()) {
            return nullptr;
        }
        const Format format = found->second;
        Value* const exact = wide(value, format);
        Builder builder(shadows_.after(value));
        llvm::IntegerType* const type = shadows_.type_for(value->getType());
        Value* const slot = shadows_.scratch(builder, type);
        emit_call(builder, calls_for(format).encode, builder.getVoidTy(),
                  {shadows_.context(builder), exact, slot});
        return builder.CreateLoad(type, slot);
    }

    void note(Builder& builder, Value* happened, const llvm::Instruction& place) {
        emit_call(builder, note_narrowed, builder.getVoidTy(),
                  {shadows_.context(builder), builder.CreateZExt(happened, builder.getInt32Ty()),
                   sites_.add(place)});
    }

    /// Tests of equality, as in a compare-and-swap loop, and of the sign lose nothing.
    static bool uses_bits(const llvm::Instruction& user) {
        if (const auto* const comparison = dyn_cast<llvm::ICmpInst>(&user)) {
            const auto* const limit = dyn_cast<llvm::Constant>(comparison->getOperand(1));
            return !comparison->isEquality() && (limit == nullptr || !limit->isNullValue());
        }
        const llvm::StringRef name = operation_name(&user);
        return user.isBinaryOp() || name == "from_signed" || name == "from_unsigned";
    }

    /// Follows floats into integers, to where their bits are really used.
    void note_uses_of_bits() {
        const llvm::DenseSet<const Value*> original(order_.begin(), order_.end());
        llvm::SetVector<Value*> carriers;
        for (llvm::Instruction* instruction : order_) {
            if (llvm::isa<llvm::BitCastInst>(instruction) &&
                !holds_floats(instruction->getType()) &&
                holds_floats(instruction->getOperand(0)->getType())) {
                carriers.insert(instruction);
            }
        }
        for (std::size_t index = 0; index < carriers.size(); ++index) {
            Value* const carrier = carriers[index];
            for (llvm::User* user : llvm::to_vector(carrier->users())) {
                auto* const instruction = llvm::cast<llvm::Instruction>(user);
                if (!original.contains(instruction) || holds_floats(instruction->getType())) {
                    continue;
                }
                if (only_moves_bytes(*instruction)) {
                    carriers.insert(instruction);
                } else if (Value* const shadow =
                               uses_bits(*instruction) ? shadows_.of(carrier) : nullptr) {
                    Builder builder(instruction);
                    note(builder, builder.CreateIsNotNull(shadow), *instruction);
                }
            }
        }
    }

    /// What nothing uses is dropped later.
    void round_what_is_still_used() {
        for (llvm::Instruction* instruction : order_) {
            if (const auto found = computed_.find(instruction); found != computed_.end()) {
                wide(instruction, found->second);
            }
        }
        while (complete_phis() || shadows_.complete_phis()) {
        }
        for (llvm::Instruction* instruction : order_) {
            if (const auto found = computed_.find(instruction); found != computed_.end()) {
                Builder builder(shadows_.after(instruction));
                replacements_.emplace_back(instruction,
                                           emit_round(builder, wide(instruction, found->second),
                                                      found->second, instruction->getType()));
            }
        }
        for (const auto& [instruction, value] : replacements_) {
            replace(*instruction, value);
        }
    }

    SiteTable& sites_;
    std::vector<llvm::Instruction*> order_;
    Shadows shadows_;
    llvm::Type* wide_type_;
    llvm::DenseMap<const Value*, Format> computed_;
    llvm::DenseMap<std::pair<const Value*, int>, Value*> wide_; ///< By value and format.
    std::vector<llvm::PHINode*> open_phis_;
    std::vector<std::pair<llvm::Instruction*, Value*>> replacements_;
};

} // namespace

bool rounds_on_purpose(const Operation& operation) {
    if (operation.result != Format::f32 && operation.result != Format::f64) {
        return false;
    }
    const auto magic = [&](unsigned index) {
        return is_magic(operation.call.getArgOperand(index), *operation.result);
    };
    return operation.name == "add" || operation.name == "sub"
               ? magic(0) || magic(1)
               : (operation.name == "fma" || operation.name == "mul_add") && magic(2);
}

std::size_t smallest_float_bytes(llvm::Module& module) {
    std::size_t bytes = sizeof(double);
    for (const Operation& operation : operations_of(module)) {
        bytes = std::min(bytes, layout_of(operation.result.value_or(Format::f64)).bytes);
        for (unsigned index = 0; index < operation.call.arg_size(); ++index) {
            bytes = std::min(
                bytes, layout_of(operation.operand_format(index).value_or(Format::f64)).bytes);
        }
    }
    return bytes;
}

void choose_wide_arithmetic(llvm::Module& module, SiteTable& sites) {
    for (llvm::Function& function : module) {
        if (!function.isDeclaration()) {
            FunctionWidener(function, sites).run();
        }
    }
}

} // namespace ulpbench::engine
