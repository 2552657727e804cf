#include "core/engine/pairs/lanes.h"

#include "core/engine/lower/sites.h"
#include "core/engine/pairs/lane_values.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>

namespace ulpbench::engine {
namespace {

using llvm::BasicBlock;
using llvm::dyn_cast;
using llvm::Value;

/// Each block comes after all that lead to it, but for a loop's latch, and no block of a loop comes
/// after one that follows the loop.
void add_in_order(const std::vector<BasicBlock*>& all, const llvm::LoopInfo& loops,
                  const llvm::Loop* loop, std::vector<BasicBlock*>& order) {
    for (BasicBlock* block : all) {
        const llvm::Loop* const own = loops.getLoopFor(block);
        if (own == loop) {
            order.push_back(block);
        } else if (own != nullptr && own->getHeader() == block && own->getParentLoop() == loop) {
            add_in_order(all, loops, own, order);
        }
    }
}

class LaneWriter : LaneValues {
public:
    LaneWriter(llvm::Function& entry, const Reach& reach, llvm::Function& function, unsigned lanes,
               bool by_element)
        : LaneValues(entry, reach, function, lanes, by_element), tree_(entry), loops_(tree_),
          costs_(block_costs(*entry.getParent())) {}

    LaneCode write() {
        const llvm::ReversePostOrderTraversal traversal(&entry_);
        std::vector<BasicBlock*> order;
        add_in_order({traversal.begin(), traversal.end()}, loops_, nullptr, order);
        start(order);
        for (BasicBlock* block : order) {
            write(*block);
        }
        builder_.CreateBr(end_);
        builder_.SetInsertPoint(end_);
        builder_.CreateRet(
            builder_.CreateSelect(any(read(doubt_)), builder_.getInt64(in_doubt), read(cost_)));
        return {&function_, memory_.own_bytes(), waits_};
    }

private:
    BasicBlock* new_block() { return BasicBlock::Create(function_.getContext(), "", &function_); }

    Value* any(Value* mask) { return builder_.CreateOrReduce(mask); }

    void start(const std::vector<BasicBlock*>& order) {
        Value* const none = zero(builder_.getInt1Ty()).high;
        for (BasicBlock* block : order) {
            masks_[block] = variable(none);
            for (const llvm::PHINode& phi : block->phis()) {
                const Pair initial = zero(phi.getType());
                phis_[&phi] = {variable(initial.high), variable(initial.low)};
            }
        }
        cost_ = variable(builder_.getInt64(0));
        end_ = new_block();
        add_lanes(masks_[order.front()],
                  builder_.CreateICmpULT(builder_.CreateStepVector(lanes_of(builder_.getInt32Ty())),
                                         builder_.CreateVectorSplat(
                                             lanes_, function_.getArg(LaneParameter::live_lanes))));
    }

    void write(BasicBlock& block) {
        BasicBlock* const test = tests_[&block] = new_block();
        BasicBlock* const body = new_block();
        BasicBlock* const after = new_block();
        builder_.CreateBr(test);
        builder_.SetInsertPoint(test);
        mask_ = read(masks_[&block]);
        builder_.CreateStore(zero(builder_.getInt1Ty()).high, masks_[&block]);
        builder_.CreateCondBr(any(mask_), body, after);

        builder_.SetInsertPoint(body);
        Value* const count = builder_.CreateUnaryIntrinsic(
            llvm::Intrinsic::ctpop,
            builder_.CreateZExt(builder_.CreateBitCast(mask_, builder_.getIntNTy(lanes_)),
                                builder_.getInt64Ty()));
        builder_.CreateStore(
            builder_.CreateAdd(read(cost_),
                               builder_.CreateMul(count, builder_.getInt64(costs_.at(&block)))),
            cost_);
        for (llvm::Instruction& instruction : block) {
            if (!instruction.isTerminator()) {
                const Pair result = of_instruction(instruction);
                values_[&instruction] = result;
            }
        }
        leave(block);
        BasicBlock* const last = builder_.GetInsertBlock();
        builder_.CreateBr(after);

        builder_.SetInsertPoint(after);
        for (const llvm::Instruction& instruction : block) {
            for (Value** part : {&values_[&instruction].high, &values_[&instruction].low}) {
                if (*part != nullptr && llvm::isa<llvm::Instruction>(*part)) {
                    llvm::PHINode* const phi = builder_.CreatePHI((*part)->getType(), 2);
                    phi->addIncoming(*part, last);
                    phi->addIncoming(llvm::Constant::getNullValue((*part)->getType()), test);
                    *part = phi;
                }
            }
        }
        go_round(block);
    }

    void leave(BasicBlock& block) {
        const llvm::Instruction* const terminator = block.getTerminator();
        const auto* const branch = dyn_cast<llvm::BranchInst>(terminator);
        if (llvm::isa<llvm::UnreachableInst>(terminator)) {
            add_lanes(doubt_, mask_);
        } else if (branch == nullptr && !llvm::isa<llvm::ReturnInst>(terminator)) {
            throw NotForPairs{};
        }
        for (unsigned side = 0; branch != nullptr && side < branch->getNumSuccessors(); ++side) {
            BasicBlock* const next = branch->getSuccessor(side);
            Value* going = mask_;
            if (branch->isConditional()) {
                going = within_mask(get(branch->getCondition()).high);
                going = side == 0 ? going : builder_.CreateXor(mask_, going);
            }
            add_lanes(masks_[next], going);
            for (const llvm::PHINode& phi : next->phis()) {
                const Pair value = get(phi.getIncomingValueForBlock(&block));
                for (const auto part : {&Pair::high, &Pair::low}) {
                    if (Value* const slot = phis_[&phi].*part) {
                        builder_.CreateStore(builder_.CreateSelect(going, value.*part, read(slot)),
                                             slot);
                    }
                }
            }
        }
    }

    void go_round(BasicBlock& block) {
        for (BasicBlock* next : llvm::successors(&block)) {
            if (!tests_.contains(next)) {
                continue;
            }
            const llvm::Loop* const loop = loops_.getLoopFor(&block);
            if (loop == nullptr || loop->getHeader() != next || loop->getLoopLatch() != &block ||
                !llvm::all_of(loop->blocks(), [&](auto* one) { return tests_.contains(one); })) {
                throw NotForPairs{};
            }
            BasicBlock* const again = new_block();
            BasicBlock* const done = new_block();
            builder_.CreateCondBr(any(read(masks_[next])), again, done);
            builder_.SetInsertPoint(again);
            Value* const allowance = builder_.CreateExtractElement(
                memory_.from_words(builder_.getInt64Ty(), 8 * allowance_word), 0UL);
            builder_.CreateCondBr(builder_.CreateOr(builder_.CreateICmpUGT(read(cost_), allowance),
                                                    any(read(doubt_))),
                                  end_, tests_[next]);
            builder_.SetInsertPoint(done);
        }
    }

    llvm::DominatorTree tree_;
    llvm::LoopInfo loops_;
    BlockCosts costs_;
    std::map<const BasicBlock*, Value*> masks_; ///< Variables, as `cost_` is.
    Value* cost_ = nullptr;
    std::map<const BasicBlock*, BasicBlock*> tests_; ///< Where each written block's mask is tested.
    BasicBlock* end_ = nullptr;
};

} // namespace

LaneCode emit_lanes(llvm::Function& entry, const Reach& reach, llvm::Module& into, unsigned lanes,
                    bool by_element) {
    Builder types(into.getContext());
    llvm::Type* const pointer = types.getPtrTy();
    llvm::Function* const function = llvm::Function::Create(
        llvm::FunctionType::get(types.getInt64Ty(),
                                {pointer, pointer, pointer, types.getInt32Ty(), pointer}, false),
        llvm::GlobalValue::ExternalLinkage, "lanes", into);
    function->setDoesNotThrow();
    function->addParamAttr(LaneParameter::ids, llvm::Attribute::NoAlias);
    // This lets their loads move out of loops and branches.
    function->addDereferenceableParamAttr(LaneParameter::words, 8 * reach.words());
    function->addParamAttr(LaneParameter::words,
                           llvm::Attribute::getWithAlignment(into.getContext(), llvm::Align(8)));
    return LaneWriter(entry, reach, *function, lanes, by_element).write();
}

} // namespace ulpbench::engine
