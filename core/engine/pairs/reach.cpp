#include "core/engine/pairs/reach.h"

#include "core/engine/arithmetic/widen.h"
#include "core/engine/lower/editing.h"
#include "core/engine/lower/host_target.h"
#include "core/engine/pairs/pair_math.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace ulpbench::engine {
namespace {

using llvm::dyn_cast;
using llvm::Value;
using Kind = ReachedArray::Kind;

constexpr std::size_t most_elements_copied = 64;
constexpr unsigned most_instructions = 20000;

llvm::SmallVector<const Value*> objects_of(const Value* pointer) {
    llvm::SmallVector<const Value*> objects;
    llvm::getUnderlyingObjects(pointer, objects, nullptr, 0);
    llvm::erase_if(objects, llvm::IsaPred<llvm::ConstantPointerNull, llvm::UndefValue>);
    return objects;
}

bool calls(const Value* value, llvm::StringRef name) {
    const auto* const call = dyn_cast<llvm::CallInst>(value);
    return call != nullptr && call->getCalledOperand()->getName() == name;
}

bool suits_pairs(llvm::Instruction& instruction) {
    if (!operation_name(&instruction).empty()) {
        const Operation operation(llvm::cast<llvm::CallInst>(instruction));
        return has_pair_form(operation) && !rounds_on_purpose(operation);
    }
    const Value* written = nullptr;
    if (const auto* const store = dyn_cast<llvm::StoreInst>(&instruction)) {
        written = store->getPointerOperand();
    } else if (const auto* const fill = dyn_cast<llvm::MemIntrinsic>(&instruction)) {
        written = fill->getRawDest();
    }
    if (written != nullptr) {
        return llvm::none_of(objects_of(written), llvm::IsaPred<llvm::GlobalVariable>);
    }
    return !llvm::isa<llvm::CallBase>(instruction) || llvm::isa<llvm::IntrinsicInst>(instruction) ||
           calls(&instruction, "ulpbench_work_item") || calls(&instruction, "ulpbench_barrier");
}

} // namespace

bool may_suit_pairs(llvm::Module& module) {
    return module.getInstructionCount() <= most_instructions &&
           llvm::all_of(module, [](llvm::Function& function) {
               // Entries are the only functions with outside linkage, but for the initialiser.
               return function.hasLocalLinkage() || function.getName() == initialiser_symbol ||
                      llvm::all_of(instructions_of(function),
                                   [](llvm::Instruction* one) { return suits_pairs(*one); });
           });
}

std::size_t slot_bytes(const llvm::Type* type) {
    return type->isFloatingPointTy() ? 2 * sizeof(double) : type->getScalarSizeInBits() / 8;
}

Reach::Reach(llvm::Function& entry) : entry_(entry), layout_(entry.getParent()->getDataLayout()) {
    for (const llvm::Instruction* instruction : instructions_of(entry)) {
        note(*instruction);
    }
    for (llvm::Instruction* instruction : instructions_of(entry)) {
        if (llvm::isa<llvm::MemIntrinsic>(instruction)) {
            expand(*instruction);
        }
    }
}

const Value* Reach::base_of(const Value& load, std::size_t& offset) const {
    const auto* const access = dyn_cast<llvm::LoadInst>(&load);
    if (access == nullptr) {
        return nullptr;
    }
    llvm::APInt bytes(64, 0);
    const Value* const base =
        access->getPointerOperand()->stripAndAccumulateConstantOffsets(layout_, bytes, true);
    offset = bytes.getZExtValue();
    return base;
}

std::optional<std::size_t> Reach::argument_of(const Value& load) const {
    std::size_t offset = 0;
    return base_of(load, offset) == entry_.getArg(0) ? std::optional(offset / sizeof(void*))
                                                     : std::nullopt;
}

std::optional<std::size_t> Reach::field_of(const Value& load) const {
    std::size_t offset = 0;
    const Value* const base = base_of(load, offset);
    return base != nullptr && calls(base, "ulpbench_work_item") ? std::optional(offset)
                                                                : std::nullopt;
}

std::size_t Reach::add_array(const Value* start) {
    ReachedArray array{.word = words_};
    std::size_t offset = 0;
    const Value* const base = base_of(*start, offset);
    if (llvm::isa<llvm::GlobalVariable, llvm::AllocaInst>(start)) {
        array.kind = llvm::isa<llvm::AllocaInst>(start) ? Kind::own : Kind::variable;
        array.source = start;
    } else if (start == entry_.getArg(1)) {
        array.kind = Kind::results;
    } else if (field_of(*start) == offsetof(WorkItem, local_memory)) {
        array.kind = Kind::local;
    } else if (const auto argument = base != nullptr ? argument_of(*base) : std::nullopt;
               argument && offset == 0) {
        array.argument = *argument;
    } else {
        throw NotForPairs{};
    }
    const auto same = std::ranges::find_if(arrays_, [&](const ReachedArray& other) {
        return other.kind == array.kind && other.source == array.source &&
               other.argument == array.argument;
    });
    const std::size_t index = starts_[start] = same - arrays_.begin();
    if (same == arrays_.end()) {
        arrays_.push_back(array);
        words_ += 3;
    }
    return index;
}

void Reach::note(const llvm::Instruction& instruction) {
    const Value* const pointer = llvm::getLoadStorePointerOperand(&instruction);
    if (pointer == nullptr || argument_of(instruction) || field_of(instruction)) {
        return;
    }
    const auto* const store = dyn_cast<llvm::StoreInst>(&instruction);
    llvm::Type* const type =
        (store != nullptr ? store->getValueOperand() : &instruction)->getType();
    const bool is_number = type->isFloatingPointTy() ||
                           (type->isIntegerTy() &&
                            llvm::is_contained({8U, 16U, 32U, 64U}, type->getIntegerBitWidth()));
    std::size_t offset = 0;
    const Value* const base = base_of(instruction, offset);
    if (const auto argument = base != nullptr ? argument_of(*base) : std::nullopt;
        argument && (is_number || type->isPointerTy())) {
        inputs_[&instruction] = {*argument, offset, type, std::exchange(words_, words_ + 2)};
        return;
    }
    if (!is_number || type->isX86_FP80Ty()) {
        throw NotForPairs{};
    }
    for (const Value* start : objects_of(pointer)) {
        const std::size_t index = add_array(start);
        ReachedArray& array = arrays_[index];
        if (array.type != nullptr && array.type != type) {
            throw NotForPairs{};
        }
        array.type = type;
        array.is_written = array.is_written || store != nullptr;
        reached_[&instruction].push_back(index);
    }
    if (!reached_.contains(&instruction)) {
        throw NotForPairs{};
    }
}

llvm::Type* Reach::type_at(const Value* pointer) const {
    for (const Value* start : objects_of(pointer)) {
        if (const ReachedArray* const array = array_at(start)) {
            return array->type;
        }
    }
    return nullptr;
}

void Reach::expand(llvm::Instruction& copy_or_fill) {
    const auto& call = llvm::cast<llvm::MemIntrinsic>(copy_or_fill);
    const auto* const copy = dyn_cast<llvm::MemTransferInst>(&call);
    const auto* const length = dyn_cast<llvm::ConstantInt>(call.getLength());
    const auto* const filler = dyn_cast<llvm::Constant>(call.getArgOperand(1));
    llvm::Type* type = type_at(call.getRawDest());
    type = type == nullptr && copy != nullptr ? type_at(copy->getRawSource()) : type;
    const std::size_t size = type != nullptr ? layout_.getTypeStoreSize(type).getFixedValue() : 0;
    if (size == 0 || length == nullptr || length->getZExtValue() % size != 0 ||
        length->getZExtValue() > most_elements_copied * size ||
        (copy == nullptr && (filler == nullptr || !filler->isNullValue()))) {
        throw NotForPairs{};
    }
    Builder builder(&copy_or_fill);
    std::vector<Value*> values(length->getZExtValue() / size, llvm::Constant::getNullValue(type));
    for (std::size_t index = 0; index < values.size() && copy != nullptr; ++index) {
        llvm::LoadInst* const load =
            builder.CreateLoad(type, builder.CreateConstGEP1_64(type, copy->getRawSource(), index));
        note(*load);
        values[index] = load;
    }
    for (std::size_t index = 0; index < values.size(); ++index) {
        note(*builder.CreateStore(values[index],
                                  builder.CreateConstGEP1_64(type, call.getRawDest(), index)));
    }
    copy_or_fill.eraseFromParent();
}

const ReachedArray* Reach::array_at(const Value* value) const {
    const auto found = starts_.find(value);
    return found == starts_.end() ? nullptr : &arrays_[found->second];
}

std::vector<const ReachedArray*> Reach::arrays_of(const llvm::Instruction& access) const {
    std::vector<const ReachedArray*> arrays;
    for (const std::size_t index : reached_.lookup(&access)) {
        arrays.push_back(&arrays_[index]);
    }
    return arrays;
}

} // namespace ulpbench::engine
