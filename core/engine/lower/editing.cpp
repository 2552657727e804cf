#include "core/engine/lower/editing.h"

#include "core/engine/runtime/thread.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace ulpbench::engine {
namespace {

llvm::FunctionType* type_for(llvm::Type* result, llvm::ArrayRef<llvm::Value*> arguments) {
    std::vector<llvm::Type*> types;
    std::ranges::transform(arguments, std::back_inserter(types), &llvm::Value::getType);
    return llvm::FunctionType::get(result, types, false);
}

} // namespace

std::vector<llvm::Instruction*> instructions_of(llvm::Function& function) {
    const auto all = llvm::make_pointer_range(llvm::instructions(function));
    return {all.begin(), all.end()};
}

std::vector<llvm::Instruction*> instructions_of(llvm::Module& module) {
    std::vector<llvm::Instruction*> all;
    for (llvm::Function& function : module) {
        llvm::append_range(all, llvm::make_pointer_range(llvm::instructions(function)));
    }
    return all;
}

void replace(llvm::Instruction& instruction, llvm::Value* value) {
    if (!instruction.use_empty()) {
        instruction.replaceAllUsesWith(
            value != nullptr ? value : llvm::Constant::getNullValue(instruction.getType()));
    }
    if (auto* const invoke = llvm::dyn_cast<llvm::InvokeInst>(&instruction)) {
        invoke->getUnwindDest()->removePredecessor(invoke->getParent(), true);
        Builder(invoke).CreateBr(invoke->getNormalDest());
    }
    instruction.eraseFromParent();
}

llvm::CallInst* emit_call(Builder& builder, llvm::StringRef name, llvm::Type* result,
                          llvm::ArrayRef<llvm::Value*> arguments) {
    llvm::Module& module = *builder.GetInsertBlock()->getModule();
    llvm::CallInst* const call = builder.CreateCall(
        module.getOrInsertFunction(name, type_for(result, arguments)), arguments);
    call->setDoesNotThrow();
    return call;
}

llvm::CallInst* emit_call_at(Builder& builder, const void* address, llvm::Type* result,
                             llvm::ArrayRef<llvm::Value*> arguments) {
    std::vector<llvm::Value*> plain(arguments.begin(), arguments.end());
    for (llvm::Value*& argument : plain) {
        if (argument->getType()->isPointerTy()) {
            argument = builder.CreatePointerBitCastOrAddrSpaceCast(argument, builder.getPtrTy());
        }
    }
    llvm::CallInst* const call =
        builder.CreateCall(type_for(result, plain), address_constant(builder, address), plain);
    call->setDoesNotThrow();
    return call;
}

llvm::Constant* address_constant(Builder& builder, const void* address) {
    return llvm::ConstantExpr::getIntToPtr(
        builder.getInt64(reinterpret_cast<std::uintptr_t>(address)), builder.getPtrTy());
}

llvm::CallInst* as_pure(llvm::CallInst* call) {
    call->setDoesNotAccessMemory();
    call->addFnAttr(llvm::Attribute::WillReturn);
    return call;
}

llvm::Value* emit_thread(Builder& builder) {
    return as_pure(emit_call(builder, this_thread, builder.getPtrTy(), {}));
}

llvm::Value* emit_local_memory(Builder& builder) {
    llvm::Value* const item =
        as_pure(emit_call(builder, "ulpbench_work_item", builder.getPtrTy(), {}));
    return builder.CreateLoad(
        builder.getPtrTy(),
        builder.CreateConstGEP1_64(builder.getInt8Ty(), item, offsetof(WorkItem, local_memory)));
}

llvm::AllocaInst* emit_slot(Builder& builder, llvm::Type* type) {
    llvm::BasicBlock& entry = builder.GetInsertBlock()->getParent()->getEntryBlock();
    return Builder(&entry, entry.begin()).CreateAlloca(type);
}

void refuse(llvm::Instruction& instruction, const std::string& reason) {
    Builder builder(&instruction);
    emit_call(builder, "ulpbench_refuse", builder.getVoidTy(),
              {builder.CreateGlobalString(reason), builder.getInt32(0)});
    replace(instruction, nullptr);
}

bool holds_floats(const llvm::Type* type) {
    return type->isFloatingPointTy() || std::ranges::any_of(type->subtypes(), holds_floats);
}

} // namespace ulpbench::engine
