// Sends every read and write through the monitor, with what the code says of it.
#include "core/engine/lower/editing.h"
#include "core/engine/lower/host_target.h"
#include "core/engine/watch/passes.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace ulpbench::engine {
namespace {

using llvm::Value;

bool is_call_of(const Value* value, llvm::StringRef name) {
    const auto* const call = llvm::dyn_cast<llvm::CallBase>(value);
    return call != nullptr && call->getCalledOperand()->getName() == name;
}

/// Whether the pointer was read from that member of the work-item.
bool is_member_of_item(const Value* pointer, std::size_t member) {
    const auto* const load = llvm::dyn_cast<llvm::LoadInst>(pointer->stripPointerCasts());
    if (load == nullptr) {
        return false;
    }
    llvm::APInt offset(64, 0);
    const Value* const item = load->getPointerOperand()->stripAndAccumulateConstantOffsets(
        load->getModule()->getDataLayout(), offset, true);
    return is_call_of(item, "ulpbench_work_item") && offset == member;
}

/// Each array of a group starts at its own offset from the group's memory.
bool is_local_array(const Value* pointer) {
    const auto* const step = llvm::dyn_cast<llvm::GEPOperator>(pointer);
    return step != nullptr &&
           is_member_of_item(step->getPointerOperand(), offsetof(WorkItem, local_memory));
}

Value* without_offsets(Value* pointer) {
    while (!is_local_array(pointer) &&
           llvm::isa<llvm::GEPOperator, llvm::AddrSpaceCastOperator>(pointer)) {
        pointer = llvm::cast<llvm::User>(pointer)->getOperand(0);
    }
    return pointer;
}

/// Looks through the phi nodes of a pointer that walks along one array.
Value* base_of(Value* pointer) {
    llvm::SetVector<Value*> sources;
    sources.insert(without_offsets(pointer));
    std::vector<Value*> objects;
    for (std::size_t index = 0; index < sources.size(); ++index) {
        if (!llvm::isa<llvm::PHINode, llvm::SelectInst>(sources[index])) {
            objects.push_back(sources[index]);
            continue;
        }
        for (Value* operand : llvm::cast<llvm::User>(sources[index])->operands()) {
            if (operand->getType()->isPointerTy()) {
                sources.insert(without_offsets(operand));
            }
        }
    }
    return objects.size() == 1 ? objects.front() : sources.front();
}

/// Whether the value that an atomic found does more than go into what it stores.
bool is_observed(llvm::LoadInst& load) {
    llvm::SetVector<Value*> derived;
    derived.insert(&load);
    for (std::size_t index = 0; index < derived.size(); ++index) {
        for (llvm::User* user : derived[index]->users()) {
            if (!user->getType()->isVoidTy()) {
                derived.insert(user);
            } else if (llvm::getLoadStorePointerOperand(user) != load.getPointerOperand() &&
                       !is_call_of(user, "ulpbench_watch_integer")) {
                return true;
            }
        }
    }
    return false;
}

bool atomic_result_is_used(llvm::Instruction& mark) {
    for (llvm::Instruction* next = mark.getNextNode(); next != nullptr;
         next = next->getNextNode()) {
        if (auto* const load = llvm::dyn_cast<llvm::LoadInst>(next)) {
            return is_observed(*load);
        }
        if (llvm::isa<llvm::StoreInst, llvm::MemIntrinsic>(next)) {
            return llvm::isa<llvm::MemIntrinsic>(next);
        }
    }
    return false;
}

/// What tells the watch that this function is about to free a block.
auto freeing(llvm::StringRef name) -> void* (*)(MemoryWatch*, void*) {
    if (name == "free") {
        return [](MemoryWatch* memory, void* block) { return memory->freed(block, std::free); };
    }
    if (name.contains("align_val_t")) {
        return [](MemoryWatch* memory, void* block) { return memory->freed(block, nullptr); };
    }
    if (name.starts_with("_Zda")) {
        return [](MemoryWatch* memory, void* block) {
            return memory->freed(block, ::operator delete[]);
        };
    }
    return [](MemoryWatch* memory, void* block) { return memory->freed(block, ::operator delete); };
}

/// A fence, or an atomic that also publishes what came before it.
bool releases(const llvm::Instruction& atomic) {
    const auto* const store = llvm::dyn_cast<llvm::StoreInst>(&atomic);
    const auto* const update = llvm::dyn_cast<llvm::AtomicRMWInst>(&atomic);
    const auto* const swap = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&atomic);
    return llvm::isa<llvm::FenceInst>(atomic) ||
           (store != nullptr && llvm::isReleaseOrStronger(store->getOrdering())) ||
           (update != nullptr && llvm::isReleaseOrStronger(update->getOrdering())) ||
           (swap != nullptr && llvm::isReleaseOrStronger(swap->getSuccessOrdering()));
}

class AccessWatcher {
public:
    AccessWatcher(llvm::Function& function, SiteTable& sites, MemoryWatch& memory, bool marks_heap)
        : sites_(sites), memory_(memory), marks_heap_(marks_heap),
          layout_(function.getParent()->getDataLayout()), code_(instructions_of(function)),
          dominators_(function), loops_(dominators_) {}

    /// All is described before anything changes, since the descriptions follow loads and stores.
    void run() {
        for (llvm::Instruction* instruction : code_) {
            plan(*instruction);
        }
        for (const std::function<void()>& change : changes_) {
            change();
        }
    }

private:
    struct Watched {
        Access* access = nullptr;
        Value* base = nullptr;
    };

    void plan(llvm::Instruction& instruction) {
        if (auto* const load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
            plan_load(*load);
        } else if (auto* const store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
            plan_store(*store);
        } else if (auto* const block = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction)) {
            plan_block(*block);
        } else if (is_call_of(&instruction, atomic_mark)) {
            changes_.emplace_back(
                [this, &instruction, is_used = atomic_result_is_used(instruction)] {
                    Builder builder(&instruction);
                    emit_call(builder,
                              +[](MemoryWatch* memory, const void* address, int used) {
                                  memory->begin_atomic(address, used != 0);
                              },
                              builder.getVoidTy(),
                              {watch(builder), instruction.getOperand(0),
                               builder.getInt32(is_used ? 1 : 0)});
                    instruction.eraseFromParent();
                });
        } else if (auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
            changes_.emplace_back([this, call] { watch_heap(*call); });
        }
    }

    Value* watch(Builder& builder) const { return address_constant(builder, &memory_); }

    Watched describe(llvm::Instruction& instruction, Value* pointer) {
        Value* const base = base_of(pointer);
        Access access{.site = sites_.add_number(instruction),
                      .is_volatile = instruction.isVolatile()};
        if (auto* const slot = llvm::dyn_cast<llvm::AllocaInst>(base)) {
            access.is_private = true;
            if (slot->isStaticAlloca()) {
                access.variable = region_of(*slot, slot->getAllocatedType(), layout_);
            }
        } else if (auto* const global = llvm::dyn_cast<llvm::GlobalVariable>(base);
                   global != nullptr && !global->isDeclaration()) {
            access.variable = region_of(*global, global->getValueType(), layout_);
            access.variable->writable = !global->isConstant();
        }
        // A thread-local variable is shared by the fibers of a team, and by nothing else.
        access.is_private = access.is_private || is_call_of(base, "llvm.threadlocal.address.p0");
        access.must_stay_in_base = is_local_array(base);
        return {memory_.keep(std::move(access)), base};
    }

    static bool is_engines_own(Value* pointer) {
        const Value* const base = base_of(pointer);
        return is_call_of(base, "ulpbench_work_item") ||
               is_member_of_item(base, offsetof(WorkItem, exchange));
    }

    bool polls(llvm::LoadInst& load) const {
        const llvm::Loop* const loop = loops_.getLoopFor(load.getParent());
        llvm::SetVector<Value*> derived;
        derived.insert(&load);
        for (std::size_t index = 0; loop != nullptr && index < derived.size(); ++index) {
            auto* const branch = llvm::dyn_cast<llvm::BranchInst>(derived[index]);
            if (branch != nullptr && loop->contains(branch) &&
                loop->isLoopExiting(branch->getParent())) {
                return true;
            }
            derived.insert(derived[index]->user_begin(), derived[index]->user_end());
        }
        return false;
    }

    /// As in `if (x > *most) atomicMax(most, x)`, and at the start of a compare-and-swap loop.
    bool is_tentative(llvm::LoadInst& load) const {
        const Value* const place = load.getPointerOperand()->stripPointerCasts();
        return llvm::any_of(code_, [&](const llvm::Instruction* other) {
            return is_call_of(other, atomic_mark) &&
                   other->getOperand(0)->stripPointerCasts() == place &&
                   dominators_.dominates(&load, other);
        });
    }

    Value* emit_read(Builder& builder, const Watched& from, Value* pointer, Value* bytes) {
        Value* const address = emit_call(
            builder,
            +[](MemoryWatch* memory, Access* access, const std::byte* place, const void* base,
                std::size_t size) { return memory->read(*access, place, base, size); },
            builder.getPtrTy(),
            {watch(builder), address_constant(builder, from.access), pointer, from.base, bytes});
        return builder.CreatePointerBitCastOrAddrSpaceCast(address, pointer->getType());
    }

    void emit_write(Builder& builder, const Watched& to, Value* pointer, Value* value,
                    Value* bytes) {
        emit_call(
            builder,
            +[](MemoryWatch* memory, Access* access, std::byte* place, const void* base,
                const std::byte* source,
                std::size_t size) { memory->write(*access, place, base, source, size); },
            builder.getVoidTy(),
            {watch(builder), address_constant(builder, to.access), pointer, to.base, value, bytes});
    }

    void plan_load(llvm::LoadInst& load) {
        if (is_engines_own(load.getPointerOperand())) {
            return;
        }
        const Watched from = describe(load, load.getPointerOperand());
        from.access->polls = load.isVolatile() && polls(load);
        from.access->is_tentative = has_atomics_ && is_tentative(load);
        changes_.emplace_back([this, &load, from] {
            Builder builder(&load);
            load.setOperand(0,
                            emit_read(builder, from, load.getPointerOperand(),
                                      builder.getInt64(layout_.getTypeStoreSize(load.getType()))));
        });
    }

    void plan_store(llvm::StoreInst& store) {
        if (is_engines_own(store.getPointerOperand())) {
            return;
        }
        changes_.emplace_back([this, &store, to = describe(store, store.getPointerOperand())] {
            Builder builder(&store);
            llvm::Type* const type = store.getValueOperand()->getType();
            Value*& slot = slots_[type];
            slot = slot != nullptr ? slot : emit_slot(builder, type);
            builder.CreateStore(store.getValueOperand(), slot);
            emit_write(builder, to, store.getPointerOperand(), slot,
                       builder.getInt64(layout_.getTypeStoreSize(type)));
            store.eraseFromParent();
        });
    }

    void plan_block(llvm::MemIntrinsic& block) {
        auto* const copy = llvm::dyn_cast<llvm::MemTransferInst>(&block);
        const Watched from = copy != nullptr ? describe(block, copy->getRawSource()) : Watched();
        changes_.emplace_back([this, &block, copy, from, to = describe(block, block.getRawDest())] {
            Builder builder(&block);
            Value* const bytes = builder.CreateZExt(block.getLength(), builder.getInt64Ty());
            if (llvm::isa<llvm::MemCpyInst>(block)) {
                emit_call(
                    builder,
                    +[](MemoryWatch* memory, Access* access, const void* target, const void* source,
                        std::size_t size) { memory->check_overlap(*access, target, source, size); },
                    builder.getVoidTy(),
                    {watch(builder), address_constant(builder, to.access), block.getRawDest(),
                     copy->getRawSource(), bytes});
            }
            if (copy != nullptr) {
                emit_write(builder, to, block.getRawDest(),
                           emit_read(builder, from, copy->getRawSource(), bytes), bytes);
            } else {
                emit_call(
                    builder,
                    +[](MemoryWatch* memory, Access* access, std::byte* place, const void* base,
                        int value,
                        std::size_t size) { memory->fill(*access, place, base, value, size); },
                    builder.getVoidTy(),
                    {watch(builder), address_constant(builder, to.access), block.getRawDest(),
                     to.base, builder.CreateZExt(block.getArgOperand(1), builder.getInt32Ty()),
                     bytes});
            }
            block.eraseFromParent();
        });
    }

    /// Where a library may free a block unseen, its bounds would outlive it, so none are kept.
    void watch_heap(llvm::CallBase& call) {
        const llvm::StringRef name = call.getCalledOperand()->getName();
        Builder builder(&call);
        if (name.starts_with("__cxa_guard_") || name.starts_with("pthread_")) {
            emit_call(builder, +[](MemoryWatch* memory) { memory->synchronise(); },
                      builder.getVoidTy(), {watch(builder)});
        } else if (marks_heap_ && (name == "free" || name.starts_with("_Zd"))) {
            call.setArgOperand(0, emit_call(builder, freeing(name), builder.getPtrTy(),
                                            {watch(builder), call.getArgOperand(0)}));
            call.removeParamAttr(0, llvm::Attribute::NonNull);
        } else if (marks_heap_ && name == "malloc_usable_size") {
            call.replaceAllUsesWith(emit_call(
                builder,
                +[](MemoryWatch* memory, void* block) { return memory->size_of_block(block); },
                call.getType(), {watch(builder), call.getArgOperand(0)}));
        } else if (marks_heap_ && (name == "malloc" || name == "aligned_alloc" ||
                                   name.starts_with("_Znwm") || name.starts_with("_Znam"))) {
            if (auto* const invoke = llvm::dyn_cast<llvm::InvokeInst>(&call)) {
                // Other ways may lead to the block that follows it.
                llvm::SplitCriticalEdge(invoke, 0);
                builder.SetInsertPoint(invoke->getNormalDest()->getFirstInsertionPt());
            } else {
                builder.SetInsertPoint(call.getNextNode());
            }
            emit_call(builder,
                      +[](MemoryWatch* memory, void* block, std::size_t bytes) {
                          memory->allocated(block, bytes);
                      },
                      builder.getVoidTy(),
                      {watch(builder), &call, call.getArgOperand(name == "aligned_alloc" ? 1 : 0)});
        }
    }

    SiteTable& sites_;
    MemoryWatch& memory_;
    bool marks_heap_;
    const llvm::DataLayout& layout_;
    std::vector<llvm::Instruction*> code_;
    bool has_atomics_ =
        llvm::any_of(code_, [](const Value* one) { return is_call_of(one, atomic_mark); });
    llvm::DominatorTree dominators_;
    llvm::LoopInfo loops_;
    llvm::DenseMap<llvm::Type*, Value*> slots_;
    std::vector<std::function<void()>> changes_;
};

} // namespace

void mark_atomics(llvm::Module& module) {
    for (llvm::Instruction* instruction : instructions_of(module)) {
        if (!instruction->isAtomic()) {
            continue;
        }
        Builder builder(instruction);
        if (releases(*instruction)) {
            emit_call(builder, "ulpbench_watch_release", builder.getVoidTy(),
                      {builder.getInt32(0)});
        }
        if (!llvm::isa<llvm::FenceInst>(instruction)) {
            Value* const place =
                instruction->getOperand(llvm::isa<llvm::StoreInst>(instruction) ? 1 : 0);
            emit_call(builder, atomic_mark, builder.getVoidTy(),
                      {builder.CreatePointerBitCastOrAddrSpaceCast(place, builder.getPtrTy())});
        }
    }
}

void watch_memory(llvm::Module& module, SiteTable& sites, MemoryWatch& memory) {
    const bool marks_heap = !library_may_write(module);
    for (llvm::Function& function : module) {
        if (!function.isDeclaration()) {
            AccessWatcher(function, sites, memory, marks_heap).run();
        }
    }
}

} // namespace ulpbench::engine
