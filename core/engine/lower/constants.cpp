#include "core/engine/lower/constants.h"

#include "core/engine/lower/editing.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include <map>
#include <set>

namespace ulpbench::engine {
namespace {

using llvm::Constant;
using llvm::ConstantFP;
using Distance = std::function<std::size_t(const WrittenConstant&)>;

constexpr std::size_t next_line = 1000;
constexpr std::size_t elsewhere = SIZE_MAX;

unsigned part_count(const llvm::Type* type) {
    if (const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type)) {
        return vector->getNumElements();
    }
    return type->isArrayTy() ? type->getArrayNumElements() : type->getNumContainedTypes();
}

class ConstantMarker {
public:
    ConstantMarker(llvm::Module& module, const std::vector<WrittenConstant>& constants)
        : module_(module) {
        for (const WrittenConstant& constant : constants) {
            written_[ConstantFP::get(module.getContext(), constant.rounded)].push_back(&constant);
        }
    }

    void mark(llvm::Instruction& instruction) {
        const llvm::DILocation* const place = instruction.getDebugLoc().get();
        const Distance distance = [&](const WrittenConstant& constant) -> std::size_t {
            if (place == nullptr || !place->getFilename().ends_with(constant.file)) {
                return elsewhere;
            }
            return next_line * std::abs(static_cast<int>(place->getLine()) - constant.line) +
                   std::abs(static_cast<int>(place->getColumn()) - constant.column) % next_line;
        };
        for (llvm::Use& use : instruction.operands()) {
            auto* const constant = llvm::dyn_cast<Constant>(use.get());
            if (constant != nullptr && holds_floats(constant->getType())) {
                const auto* const phi = llvm::dyn_cast<llvm::PHINode>(&instruction);
                Builder builder(phi == nullptr ? &instruction
                                               : &*instruction.getFunction()->front().begin());
                use.set(marked(builder, constant, distance));
            }
        }
    }

    void mark(llvm::GlobalVariable& variable) {
        const Distance distance = [&](const WrittenConstant& constant) -> std::size_t {
            const bool is_its =
                !constant.variable.empty() && variable.getName().contains(constant.variable);
            // Elements with the same bits take their constants in turn.
            const std::size_t taken = taken_.contains(&constant) ? 1 : 0;
            return is_its ? 200 - 2 * std::min<std::size_t>(constant.variable.size(), 100) + taken
                          : elsewhere;
        };
        taken_.clear();
        store_inexact(variable, variable.getInitializer(), 0, distance);
    }

private:
    /// Null if the constant is exact.
    llvm::Value* inexact(Builder& builder, ConstantFP* constant, const Distance& distance) {
        const auto found = written_.find(constant);
        if (found == written_.end()) {
            return nullptr;
        }
        const WrittenConstant& nearest = **std::ranges::min_element(
            found->second, {}, [&](const WrittenConstant* one) { return distance(*one); });
        taken_.insert(&nearest);
        const Wide rounded = exact_value(nearest.rounded);
        // The compiler writes small whole numbers itself, as in "x++". 0.99999999f is not those.
        const bool is_plain = rounded == 0 || rounded == 1 || rounded == -1;
        if (!(nearest.meant < rounded || nearest.meant > rounded) ||
            (is_plain && distance(nearest) >= next_line)) {
            return nullptr;
        }
        const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(nearest.meant);
        const llvm::APFloat meant(llvm::APFloat::IEEEquad(), llvm::APInt(128, words));
        return emit_operation(builder, "constant", constant->getType(),
                              {constant, ConstantFP::get(module_.getContext(), meant)});
    }

    llvm::Value* marked(Builder& builder, Constant* constant, const Distance& distance) {
        if (auto* const scalar = llvm::dyn_cast<ConstantFP>(constant)) {
            llvm::Value* const value = inexact(builder, scalar, distance);
            return value != nullptr ? value : constant;
        }
        llvm::Value* whole = constant;
        for (unsigned index = 0; index < part_count(constant->getType()); ++index) {
            Constant* const part = constant->getAggregateElement(index);
            llvm::Value* const value = part != nullptr ? marked(builder, part, distance) : part;
            if (value != part) {
                whole = whole->getType()->isVectorTy()
                            ? builder.CreateInsertElement(whole, value, index)
                            : builder.CreateInsertValue(whole, value, index);
            }
        }
        return whole;
    }

    void store_inexact(llvm::GlobalVariable& variable, Constant* constant, std::size_t offset,
                       const Distance& distance) {
        if (constant == nullptr || constant->isNullValue() ||
            llvm::isa<llvm::UndefValue>(constant) || !holds_floats(constant->getType())) {
            return;
        }
        const llvm::DataLayout& layout = module_.getDataLayout();
        auto* const record = llvm::dyn_cast<llvm::StructType>(constant->getType());
        for (unsigned index = 0; index < part_count(constant->getType()); ++index) {
            Constant* const part = constant->getAggregateElement(index);
            const std::size_t step = record != nullptr
                                         ? layout.getStructLayout(record)->getElementOffset(index)
                                         : index * layout.getTypeAllocSize(part->getType());
            store_inexact(variable, part, offset + step, distance);
        }
        auto* const scalar = llvm::dyn_cast<ConstantFP>(constant);
        if (scalar == nullptr) {
            return;
        }
        Builder builder(&end_of_initialiser());
        if (llvm::Value* const value = inexact(builder, scalar, distance)) {
            variable.setConstant(false);
            builder.CreateAlignedStore(
                value, builder.CreateConstGEP1_64(builder.getInt8Ty(), &variable, offset),
                llvm::Align(1));
        }
    }

    llvm::Instruction& end_of_initialiser() {
        if (end_ == nullptr) {
            Builder builder(module_.getContext());
            auto* const function = llvm::Function::Create(
                llvm::FunctionType::get(builder.getVoidTy(), false),
                llvm::GlobalValue::InternalLinkage, "ulpbench.constants", module_);
            llvm::appendToGlobalCtors(module_, function, 0);
            builder.SetInsertPoint(llvm::BasicBlock::Create(module_.getContext(), "", function));
            end_ = builder.CreateRetVoid();
        }
        return *end_;
    }

    llvm::Module& module_;
    std::map<const ConstantFP*, std::vector<const WrittenConstant*>> written_;
    std::set<const WrittenConstant*> taken_;
    llvm::Instruction* end_ = nullptr;
};

} // namespace

Wide exact_value(llvm::APFloat value) {
    bool lost = false;
    value.convert(llvm::APFloat::IEEEquad(), llvm::RoundingMode::NearestTiesToEven, &lost);
    const llvm::APInt bits = value.bitcastToAPInt();
    return std::bit_cast<Wide>(Bits{bits.getRawData()[1]} << 64 | bits.getRawData()[0]);
}

void mark_constants(llvm::Module& module, const std::vector<WrittenConstant>& constants) {
    ConstantMarker marker(module, constants);
    for (llvm::Instruction* instruction : instructions_of(module)) {
        marker.mark(*instruction);
    }
    for (llvm::GlobalVariable& variable : module.globals()) {
        if (variable.hasInitializer()) {
            marker.mark(variable);
        }
    }
}

} // namespace ulpbench::engine
