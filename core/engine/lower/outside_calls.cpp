#include "core/base/shared_library.h"
#include "core/engine/lower/builtins.h"
#include "core/engine/lower/editing.h"
#include "core/engine/monitor/kernel_monitor.h"
#include "core/engine/runtime/calls.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IntrinsicInst.h>

namespace ulpbench::engine {
namespace {

bool passes_floats(const llvm::CallBase& call) {
    return holds_floats(call.getType()) || llvm::any_of(call.args(), [](const llvm::Use& argument) {
               return holds_floats(argument->getType());
           });
}

bool prints(llvm::StringRef name) {
    return llvm::is_contained(
        {"printf", "vprintf", "fprintf", "puts", "fputs", "putchar", "fputc", "fflush"}, name);
}

/// Those of std::ostream's members and helpers that return the stream.
bool writes_to_stream(llvm::StringRef name) {
    return name.starts_with("_ZNSolsE") || name.starts_with("_ZNSo9_M_insert") ||
           name.starts_with("_ZSt16__ostream_insert");
}

/// Others may make or use floats behind a pointer, as sscanf and fwrite do.
bool is_harmless(llvm::StringRef name) {
    static const SharedLibrary standard({"libstdc++.so.6"});
    const bool is_known = name.starts_with("_Z") || name.starts_with("__cxa_") ||
                          name.starts_with("_Unwind_") || name.starts_with("pthread_") ||
                          name.starts_with("str") || name.starts_with("__ctype_") ||
                          llvm::is_contained({"malloc",
                                              "free",
                                              "aligned_alloc",
                                              "posix_memalign",
                                              "memalign",
                                              "malloc_usable_size",
                                              "memcmp",
                                              "bcmp",
                                              "memchr",
                                              "abs",
                                              "labs",
                                              "llabs",
                                              "div",
                                              "ldiv",
                                              "atoi",
                                              "atol",
                                              "getenv",
                                              "__errno_location",
                                              "__dynamic_cast",
                                              "sched_yield",
                                              "usleep",
                                              "nanosleep",
                                              "sleep",
                                              "sysconf",
                                              "syscall",
                                              "toupper",
                                              "tolower"},
                                             name);
    return is_known && !name.starts_with("_ZNSi") && standard.find(name.str()) != nullptr;
}

void settle_intrinsic(llvm::CallBase& call, llvm::StringRef name) {
    const bool is_foreign =
        call.getCalledFunction()->isTargetIntrinsic() && !name.starts_with("llvm.x86.");
    if (name == "llvm.trap" || name == "llvm.debugtrap") {
        refuse(call, "it traps");
    } else if (name == "llvm.assume" || name.starts_with("llvm.prefetch") ||
               name.starts_with("llvm.invariant.") || name.starts_with("llvm.lifetime.")) {
        replace(call, nullptr);
    } else if (is_foreign || passes_floats(call) || name == "llvm.readcyclecounter" ||
               name.starts_with("llvm.x86.rd")) {
        refuse(call, "it uses " + name.str());
    }
}

void settle_call(llvm::CallBase& call, llvm::StringRef name, const Settings& settings) {
    const bool is_wide = settings.arithmetic != Arithmetic::written;
    Builder builder(&call);
    const auto argument = [&](unsigned index) { return call.getArgOperand(index); };
    if (name == "ulpbench_is_wide") {
        replace(call, builder.getInt1(is_wide));
    } else if (name.starts_with(watch_prefix) &&
               (settings.watch == Watch::nothing || settings.watch == Watch::decisions)) {
        replace(call, nullptr);
    } else if ((name == "memcpy" || name == "memmove") && call.arg_size() == 3) {
        builder.CreateMemMove(argument(0), {}, argument(1), {}, argument(2));
        replace(call, argument(0));
    } else if (name == "memset" && call.arg_size() == 3) {
        builder.CreateMemSet(argument(0), builder.CreateTrunc(argument(1), builder.getInt8Ty()),
                             argument(2), {});
        replace(call, argument(0));
    } else if (prints(name) || writes_to_stream(name)) {
        // The host's printf knows none of OpenCL's vectors, nor CUDA's list of arguments.
        const bool host_can = name != "vprintf" && llvm::none_of(call.args(), [](llvm::Use& one) {
                                  return one->getType()->isVectorTy();
                              });
        if (is_wide || settings.watch != Watch::nothing || !host_can) {
            replace(call, prints(name) ? nullptr : argument(0));
        }
    } else if (!primitive_addresses().contains(name.str()) && !name.starts_with("ulpbench.mark.") &&
               (passes_floats(call) || !is_harmless(name))) {
        const std::string spelled = llvm::demangle(name);
        refuse(call, "it calls " + spelled.substr(0, spelled.find('(')) +
                         ", whose code the engine does not have");
    }
}

} // namespace

void settle_outside_calls(llvm::Module& module, const Settings& settings) {
    for (llvm::Instruction* instruction : instructions_of(module)) {
        auto* const call = llvm::dyn_cast<llvm::CallBase>(instruction);
        if (call == nullptr || !operation_name(call).empty()) {
            continue;
        }
        const auto* const callee = llvm::dyn_cast<llvm::Function>(call->getCalledOperand());
        if (callee != nullptr && callee->isIntrinsic()) {
            settle_intrinsic(*call, callee->getName());
        } else if (callee != nullptr && callee->isDeclaration()) {
            settle_call(*call, callee->getName(), settings);
        } else if (callee != nullptr && callee->getFunctionType() != call->getFunctionType()) {
            refuse(*call, "it calls " + llvm::demangle(callee->getName()) + " with other types");
        } else if (call->getFunctionType()->isVarArg() && passes_floats(*call) &&
                   settings.arithmetic != Arithmetic::written) {
            refuse(*call, "it passes floats to a function with a variable number of arguments");
        }
    }
}

} // namespace ulpbench::engine
