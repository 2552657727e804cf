#include "core/engine/lower/sites.h"

#include "core/engine/lower/editing.h"
#include "core/engine/runtime/calls.h"
#include "core/engine/runtime/thread.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <set>

namespace ulpbench::engine {
namespace {

std::uint64_t cost_of(const llvm::Instruction& instruction) {
    const llvm::StringRef name = operation_name(&instruction).split('.').first;
    if (name.empty() || name == "constant") {
        return 1;
    }
    const MathFunction* const function = find_function(name == "mul_add" ? "fma" : name);
    return units_per_addition * (function != nullptr ? function->cost : 1);
}

void count_cost_of(llvm::Function& function, const BlockCosts& costs) {
    llvm::SmallVector<std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>> back_edges;
    llvm::FindFunctionBackedges(function, back_edges);
    std::set<const llvm::BasicBlock*> checked{&function.front()};
    for (const auto& [from, to] : back_edges) {
        checked.insert(to);
    }
    Builder builder(&*function.front().getFirstNonPHIOrDbgOrAlloca());
    llvm::Value* const thread = emit_thread(builder);
    for (llvm::BasicBlock* block : llvm::to_vector(llvm::make_pointer_range(function))) {
        const std::uint64_t cost = costs.contains(block) ? costs.at(block) : 1;
        if (cost < 4 && !checked.contains(block)) {
            continue;
        }
        builder.SetInsertPoint(block->getTerminator());
        const auto field = [&](std::size_t offset) {
            return builder.CreateConstGEP1_64(builder.getInt8Ty(), thread, offset);
        };
        llvm::Value* const counter = field(offsetof(Thread, cost));
        llvm::Value* const total = builder.CreateAdd(
            builder.CreateLoad(builder.getInt64Ty(), counter), builder.getInt64(cost));
        builder.CreateStore(total, counter);
        if (checked.contains(block)) {
            llvm::Value* const over = builder.CreateICmpUGT(
                total,
                builder.CreateLoad(builder.getInt64Ty(), field(offsetof(Thread, allowance))));
            builder.SetInsertPoint(
                llvm::SplitBlockAndInsertIfThen(over, block->getTerminator(), true));
            emit_call(builder, stop_for_cost, builder.getVoidTy(), {});
        }
    }
}

} // namespace

int SiteTable::add_number(const llvm::Instruction& instruction) {
    Site& site = context_.sites.emplace_back();
    if (const llvm::DILocation* const place = user_place(instruction)) {
        site.file = place->getFilename();
        site.line = static_cast<int>(place->getLine());
    }
    return static_cast<int>(context_.sites.size() - 1);
}

const llvm::DILocation* SiteTable::user_place(const llvm::Instruction& instruction) {
    for (const llvm::DILocation* place = instruction.getDebugLoc().get(); place != nullptr;
         place = place->getInlinedAt()) {
        if (place->getLine() != 0 && files_.contains(place->getFilename().str())) {
            return place;
        }
    }
    const llvm::Function* const function = instruction.getFunction();
    const llvm::DISubprogram* const written = function->getSubprogram();
    const auto [caller, is_new] = callers_.try_emplace(function, nullptr);
    if (is_new && (written == nullptr || !files_.contains(written->getFilename().str()))) {
        std::set<const llvm::DILocation*> places;
        for (const llvm::User* user : function->users()) {
            if (const auto* const call = llvm::dyn_cast<llvm::CallBase>(user)) {
                places.insert(user_place(*call));
            }
        }
        places.erase(nullptr);
        const auto is_first_line = [&](const llvm::DILocation* place) {
            return place->getLine() == (*places.begin())->getLine();
        };
        if (!places.empty() && std::ranges::all_of(places, is_first_line)) {
            caller->second = *places.begin();
        }
    }
    return caller->second;
}

llvm::Constant* SiteTable::add(const llvm::Instruction& instruction) {
    return llvm::ConstantInt::get(llvm::Type::getInt32Ty(instruction.getContext()),
                                  add_number(instruction));
}

void add_lockstep(llvm::Module& module) {
    for (llvm::Instruction* instruction : instructions_of(module)) {
        const llvm::Value* const address = llvm::getLoadStorePointerOperand(instruction);
        if (address != nullptr && instruction->isVolatile() &&
            !llvm::isa<llvm::AllocaInst>(llvm::getUnderlyingObject(address))) {
            Builder builder(instruction);
            emit_call(builder, "ulpbench_meet", builder.getInt64Ty(),
                      {builder.getInt64(0), builder.getInt32(0)});
        }
    }
}

void number_primitives(llvm::Module& module, SiteTable& sites) {
    for (llvm::Instruction* instruction : instructions_of(module)) {
        auto* const call = llvm::dyn_cast<llvm::CallBase>(instruction);
        if (call != nullptr && call->arg_size() > 0 &&
            primitive_addresses().contains(call->getCalledOperand()->getName().str())) {
            call->setArgOperand(call->arg_size() - 1, sites.add(*call));
        }
    }
}

BlockCosts block_costs(const llvm::Module& module) {
    BlockCosts costs;
    for (const llvm::Function& function : module) {
        for (const llvm::Instruction& instruction : llvm::instructions(function)) {
            costs[instruction.getParent()] += cost_of(instruction);
        }
    }
    return costs;
}

void count_cost(llvm::Module& module, const BlockCosts& costs) {
    for (llvm::Function& function : module) {
        if (!function.isDeclaration()) {
            count_cost_of(function, costs);
        }
    }
}

} // namespace ulpbench::engine
