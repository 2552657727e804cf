#include "core/engine/pairs/lane_memory.h"

#include "core/engine/pairs/lanes.h"

#include <llvm/Analysis/VectorUtils.h>

namespace ulpbench::engine {
namespace {

using llvm::Value;

std::size_t bytes_of_own(const ReachedArray& array, const llvm::DataLayout& layout) {
    const auto bytes = llvm::cast<llvm::AllocaInst>(array.source)->getAllocationSize(layout);
    if (!bytes) {
        throw NotForPairs{};
    }
    return bytes->getFixedValue();
}

} // namespace

LaneMemory::LaneMemory(Builder& builder, unsigned lanes, const Reach& reach,
                       const llvm::DataLayout& layout)
    : builder_(builder), lanes_(lanes), reach_(reach), layout_(layout),
      function_(*builder.GetInsertBlock()->getParent()) {
    for (const ReachedArray& array : reach.arrays()) {
        if (array.kind == ReachedArray::Kind::own) {
            const std::size_t bytes = bytes_of_own(array, layout) /
                                      layout.getTypeStoreSize(array.type) * slot_bytes(array.type) *
                                      lanes;
            llvm::AllocaInst* const room =
                builder.CreateAlloca(llvm::ArrayType::get(builder.getInt8Ty(), bytes));
            room->setAlignment(llvm::Align(16));
            own_[&array] = room;
            own_bytes_ += bytes;
        }
    }
}

Value* LaneMemory::spread(std::uint64_t value) {
    return builder_.CreateVectorSplat(lanes_, builder_.getInt64(value));
}

Value* LaneMemory::from_words(llvm::Type* type, std::size_t byte) {
    llvm::LoadInst* const load = builder_.CreateLoad(
        type, builder_.CreateConstGEP1_64(builder_.getInt8Ty(),
                                          function_.getArg(LaneParameter::words), byte));
    load->setMetadata(llvm::LLVMContext::MD_invariant_load,
                      llvm::MDNode::get(builder_.getContext(), {}));
    return builder_.CreateVectorSplat(lanes_, load);
}

Value* LaneMemory::address_of(const ReachedArray& array) {
    return array.kind == ReachedArray::Kind::own
               ? spread(std::uint64_t{array.word} << 48)
               : from_words(builder_.getInt64Ty(), 8 * array.word);
}

LaneMemory::Places LaneMemory::locate(const llvm::Instruction& access, Value* address) {
    using Kind = ReachedArray::Kind;
    const std::vector<const ReachedArray*> arrays = reach_.arrays_of(access);
    llvm::Type* const type = arrays.front()->type;
    const int shift = std::countr_zero(layout_.getTypeStoreSize(type).getFixedValue());
    Places places{builder_.CreateVectorSplat(lanes_, function_.getArg(LaneParameter::arena)),
                  builder_.CreateVectorSplat(lanes_, builder_.getFalse()),
                  type->isFloatingPointTy() ? builder_.getDoubleTy() : type, slot_bytes(type)};
    for (const ReachedArray* array : arrays) {
        const bool is_own = array->kind == Kind::own;
        const auto word = [&](std::size_t which) {
            return from_words(builder_.getInt64Ty(), 8 * (array->word + which));
        };
        // Rotating turns an address between two elements into a huge index.
        Value* const offset = builder_.CreateSub(address, address_of(*array));
        Value* index = builder_.CreateIntrinsic(llvm::Intrinsic::fshr, {offset->getType()},
                                                {offset, offset, spread(shift)});
        Value* const is_inside = builder_.CreateICmpULT(
            index,
            builder_.CreateLShr(is_own ? spread(bytes_of_own(*array, layout_)) : word(1), shift));
        // The lanes' private arrays are woven together, so equal indices are neighbours.
        if (is_own) {
            index = builder_.CreateAdd(builder_.CreateMul(index, spread(lanes_)),
                                       builder_.CreateStepVector(index->getType()));
        }
        Value* const bytes = builder_.CreateMul(index, spread(places.slot));
        Value* const pointers =
            is_own ? builder_.CreatePtrAdd(own_.at(array), bytes)
            : array->kind == Kind::local
                ? builder_.CreatePtrAdd(function_.getArg(LaneParameter::local), bytes)
                : builder_.CreatePtrAdd(function_.getArg(LaneParameter::arena),
                                        builder_.CreateAdd(word(2), bytes));
        places.pointers = builder_.CreateSelect(is_inside, pointers, places.pointers);
        places.are_inside = builder_.CreateOr(is_inside, places.are_inside);
    }
    return places;
}

Value* LaneMemory::are_evenly_apart(const Places& places, std::size_t step) {
    Value* const numbers = builder_.CreatePtrToInt(places.pointers, spread(0)->getType());
    Value* const even = builder_.CreateAdd(
        builder_.CreateVectorSplat(lanes_, builder_.CreateExtractElement(numbers, 0UL)),
        builder_.CreateMul(builder_.CreateStepVector(numbers->getType()), spread(step)));
    return builder_.CreateAndReduce(builder_.CreateICmpEQ(numbers, even));
}

Pair LaneMemory::either(Value* condition, const std::function<Pair()>& first,
                        const std::function<Pair()>& second) {
    const auto block = [&] {
        return llvm::BasicBlock::Create(builder_.getContext(), "", &function_);
    };
    std::array<llvm::BasicBlock*, 2> sides{block(), block()};
    llvm::BasicBlock* const after = block();
    builder_.CreateCondBr(condition, sides[0], sides[1]);
    std::array<Pair, 2> results;
    for (const std::size_t side : {0, 1}) {
        builder_.SetInsertPoint(sides.at(side));
        results.at(side) = side == 0 ? first() : second();
        sides.at(side) = builder_.GetInsertBlock();
        builder_.CreateBr(after);
    }
    builder_.SetInsertPoint(after);
    Pair joined;
    for (const auto part : {&Pair::high, &Pair::low}) {
        if (results[0].*part != nullptr) {
            llvm::PHINode* const phi = builder_.CreatePHI((results[0].*part)->getType(), 2);
            phi->addIncoming(results[0].*part, sides[0]);
            phi->addIncoming(results[1].*part, sides[1]);
            joined.*part = phi;
        }
    }
    return joined;
}

Pair LaneMemory::load(const llvm::Instruction& access, Value* address, Value* mask,
                      Value*& missed) {
    const Places places = locate(access, address);
    missed = builder_.CreateAnd(mask, builder_.CreateNot(places.are_inside));
    const unsigned parts = places.element->isDoubleTy() ? 2 : 1;
    const llvm::Align alignment(places.slot);
    // Of so many elements from the first lane's place on, each lane takes the one `step` further.
    const auto run_of = [&](unsigned count, unsigned step) -> Pair {
        Value* const run = builder_.CreateAlignedLoad(
            llvm::FixedVectorType::get(places.element, count * parts),
            builder_.CreateExtractElement(places.pointers, 0UL), alignment);
        const auto part = [&](unsigned which) {
            return builder_.CreateShuffleVector(
                run, llvm::createStrideMask(which, step * parts, lanes_));
        };
        return {part(0), parts == 2 ? part(1) : nullptr};
    };
    const auto gathered = [&]() -> Pair {
        const auto part = [&](unsigned which) {
            return builder_.CreateMaskedGather(
                llvm::FixedVectorType::get(places.element, lanes_),
                builder_.CreateConstGEP1_64(places.element, places.pointers, which),
                llvm::Align(places.slot / parts));
        };
        return {part(0), parts == 2 ? part(1) : nullptr};
    };
    if (lanes_ == 1) {
        return run_of(1, 0);
    }
    return either(
        are_evenly_apart(places, places.slot), [&] { return run_of(lanes_, 1); },
        [&] {
            return either(
                are_evenly_apart(places, 0), [&] { return run_of(1, 0); }, gathered);
        });
}

void LaneMemory::store(const llvm::Instruction& access, Value* address, Pair value, Value* mask,
                       Value*& missed) {
    const Places places = locate(access, address);
    missed = builder_.CreateAnd(mask, builder_.CreateNot(places.are_inside));
    Value* const writing = builder_.CreateAnd(mask, places.are_inside);
    const auto in_a_row = [&] {
        builder_.CreateAlignedStore(
            value.low == nullptr
                ? value.high
                : builder_.CreateShuffleVector(value.high, value.low,
                                               llvm::createInterleaveMask(lanes_, 2)),
            builder_.CreateExtractElement(places.pointers, 0UL), llvm::Align(places.slot));
        return Pair();
    };
    const auto scattered = [&] {
        for (unsigned part = 0; part < (value.low != nullptr ? 2 : 1) && lanes_ > 1; ++part) {
            builder_.CreateMaskedScatter(
                part == 0 ? value.high : value.low,
                builder_.CreateConstGEP1_64(places.element, places.pointers, part),
                llvm::Align(places.element->getScalarSizeInBits() / 8), writing);
        }
        return Pair();
    };
    either(builder_.CreateAnd(builder_.CreateAndReduce(writing),
                              are_evenly_apart(places, places.slot)),
           in_a_row, scattered);
}

} // namespace ulpbench::engine
