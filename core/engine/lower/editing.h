// Small steps that all passes over the IR take.
#pragma once

#include "core/engine/lower/operations.h"

namespace ulpbench::engine {

/// A copy of the list, so that a pass can change the code as it goes through.
std::vector<llvm::Instruction*> instructions_of(llvm::Function& function);
std::vector<llvm::Instruction*> instructions_of(llvm::Module& module);

/// Removes the instruction. `value` takes its place; null stands for zero, or for no value.
void replace(llvm::Instruction& instruction, llvm::Value* value);

/// Declares the function if the module does not have it yet.
llvm::CallInst* emit_call(Builder& builder, llvm::StringRef name, llvm::Type* result,
                          llvm::ArrayRef<llvm::Value*> arguments);

/// Calls a function of this process. Pointers lose their address space on the way.
llvm::CallInst* emit_call_at(Builder& builder, const void* address, llvm::Type* result,
                             llvm::ArrayRef<llvm::Value*> arguments);

template <class Result, class... Parameters>
llvm::CallInst* emit_call(Builder& builder, Result (*function)(Parameters...), llvm::Type* result,
                          llvm::ArrayRef<llvm::Value*> arguments) {
    return emit_call_at(builder, reinterpret_cast<const void*>(function), result, arguments);
}

llvm::Constant* address_constant(Builder& builder, const void* address);

/// Says that the call has no effect and depends on no memory, so LLVM may share or drop it.
llvm::CallInst* as_pure(llvm::CallInst* call);

/// The `Thread` of the runtime, and the group's local memory.
llvm::Value* emit_thread(Builder& builder);
llvm::Value* emit_local_memory(Builder& builder);

/// Room in the function's frame.
llvm::AllocaInst* emit_slot(Builder& builder, llvm::Type* type);

/// Makes the run end, if it ever gets here, with a reason such as "it calls fread".
void refuse(llvm::Instruction& instruction, const std::string& reason);

bool holds_floats(const llvm::Type* type);

} // namespace ulpbench::engine
