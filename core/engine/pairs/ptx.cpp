#include "core/engine/pairs/ptx.h"

#include "core/engine/lower/editing.h"
#include "core/engine/lower/simplify.h"
#include "core/engine/pairs/lanes.h"

#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace ulpbench::engine {
namespace {

using llvm::Value;

constexpr const char* gpu_triple = "nvptx64-nvidia-cuda";
constexpr unsigned shared_space = 3;

/// The driver compiles PTX for this old card to any newer one.
llvm::TargetMachine& gpu_machine() {
    static const std::unique_ptr<llvm::TargetMachine> machine = [] {
        LLVMInitializeNVPTXTargetInfo();
        LLVMInitializeNVPTXTarget();
        LLVMInitializeNVPTXTargetMC();
        LLVMInitializeNVPTXAsmPrinter();
        std::string failure;
        llvm::TargetOptions options;
        options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
        return std::unique_ptr<llvm::TargetMachine>(
            llvm::TargetRegistry::lookupTarget(gpu_triple, failure)
                ->createTargetMachine(gpu_triple, "sm_52", "+ptx60", options, std::nullopt));
    }();
    return *machine;
}

/// Its threads need not come to this one together.
void use_gpu_barriers(llvm::Function& lanes) {
    lanes.setConvergent();
    for (llvm::Instruction* instruction : instructions_of(lanes)) {
        const auto* const call = llvm::dyn_cast<llvm::CallInst>(instruction);
        if (call != nullptr && call->getCalledOperand()->getName() == "ulpbench_barrier") {
            Builder builder(instruction);
            replace(*instruction, builder.CreateIntrinsic(llvm::Intrinsic::nvvm_barrier_sync, {},
                                                          {builder.getInt32(0)}));
        }
    }
}

Value* emit_ids(Builder& builder, Value* words, Value* item) {
    const auto field = [&](std::size_t offset) {
        return builder.CreateLoad(builder.getInt32Ty(),
                                  builder.CreateConstGEP1_64(builder.getInt8Ty(), words, offset));
    };
    Value* const ids = emit_slot(builder, llvm::ArrayType::get(builder.getInt32Ty(), id_rows));
    const auto set = [&](unsigned row, Value* value) {
        builder.CreateStore(value, builder.CreateConstGEP1_64(builder.getInt32Ty(), ids, row));
    };
    const auto set_axes = [&](unsigned row, Value* number, std::size_t sizes) {
        for (unsigned axis = 0; axis < 2; ++axis) {
            Value* const size = field(sizes + axis * sizeof(unsigned));
            set(row + axis, builder.CreateURem(number, size));
            number = builder.CreateUDiv(number, size);
        }
        set(row + 2, number);
    };
    Value* const items = builder.CreateZExt(field(offsetof(WorkItem, items)), builder.getInt64Ty());
    Value* const rank = builder.CreateTrunc(builder.CreateURem(item, items), builder.getInt32Ty());
    set(rank_row, rank);
    set_axes(local_id_row, rank, offsetof(WorkItem, local_size));
    set_axes(group_id_row,
             builder.CreateTrunc(builder.CreateUDiv(item, items), builder.getInt32Ty()),
             offsetof(WorkItem, groups));
    return ids;
}

} // namespace

void set_gpu_target(llvm::Module& module) {
    module.setTargetTriple(gpu_triple);
    module.setDataLayout(gpu_machine().createDataLayout());
}

std::string add_gpu_kernel(llvm::Function& lanes) {
    namespace intrinsic = llvm::Intrinsic;
    llvm::Module& module = *lanes.getParent();
    lanes.setLinkage(llvm::GlobalValue::InternalLinkage);
    lanes.addFnAttr(llvm::Attribute::AlwaysInline);
    use_gpu_barriers(lanes);

    Builder builder(module.getContext());
    llvm::Type* const word = builder.getInt64Ty();
    std::string name = "pairs_" + std::to_string(module.size());
    llvm::Function* const kernel = llvm::Function::Create(
        llvm::FunctionType::get(builder.getVoidTy(), {builder.getPtrTy(), word}, false),
        llvm::GlobalValue::ExternalLinkage, name, module);
    kernel->setConvergent();
    module.getOrInsertNamedMetadata("nvvm.annotations")
        ->addOperand(llvm::MDNode::get(module.getContext(),
                                       {llvm::ValueAsMetadata::get(kernel),
                                        llvm::MDString::get(module.getContext(), "kernel"),
                                        llvm::ValueAsMetadata::get(builder.getInt32(1))}));
    builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", kernel));
    builder.SetInsertPoint(builder.CreateRetVoid());

    const auto special = [&](intrinsic::ID which) {
        return builder.CreateZExt(builder.CreateIntrinsic(which, {}, {}), word);
    };
    Value* const arena = kernel->getArg(0);
    Value* const words = builder.CreatePtrAdd(arena, kernel->getArg(1));
    Value* const block = special(intrinsic::nvvm_read_ptx_sreg_ctaid_x);
    Value* const first = builder.CreateMul(block, special(intrinsic::nvvm_read_ptx_sreg_ntid_x));
    Value* const item = builder.CreateAdd(first, special(intrinsic::nvvm_read_ptx_sreg_tid_x));
    const auto only_if = [&](Value* condition) {
        builder.SetInsertPoint(
            llvm::SplitBlockAndInsertIfThen(condition, builder.GetInsertPoint(), false));
    };
    const auto launch_word = [&](std::size_t which) {
        return builder.CreateLoad(word, builder.CreateConstGEP1_64(word, words, which));
    };
    only_if(builder.CreateICmpULT(item, launch_word(items_word)));

    llvm::Type* const bytes = llvm::ArrayType::get(builder.getInt8Ty(), 0);
    auto* const local =
        llvm::cast<llvm::GlobalVariable>(module.getOrInsertGlobal("local", bytes, [&] {
            return new llvm::GlobalVariable(
                module, bytes, false, llvm::GlobalValue::ExternalLinkage, nullptr, "local", nullptr,
                llvm::GlobalValue::NotThreadLocal, shared_space);
        }));
    local->setAlignment(llvm::Align(16));
    Value* const cost = builder.CreateCall(
        &lanes, {words, arena, emit_ids(builder, words, item), builder.getInt32(1),
                 builder.CreateAddrSpaceCast(local, builder.getPtrTy())});
    builder.CreateAtomicRMW(llvm::AtomicRMWInst::Add,
                            builder.CreateGEP(word, arena, builder.CreateAnd(item, cost_slots - 1)),
                            cost, llvm::Align(8), llvm::AtomicOrdering::Monotonic);
    only_if(builder.CreateICmpUGT(cost, launch_word(allowance_word)));
    builder.CreateStore(builder.getInt64(1), builder.CreateConstGEP1_64(word, arena, cost_slots));
    return name;
}

std::string ptx_of(llvm::Module& module) {
    optimise_lanes(module, true);
    llvm::SmallString<0> text;
    llvm::raw_svector_ostream stream(text);
    llvm::legacy::PassManager passes;
    gpu_machine().addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::AssemblyFile);
    passes.run(module);
    return std::string(text);
}

} // namespace ulpbench::engine
