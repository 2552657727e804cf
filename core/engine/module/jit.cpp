#include "core/engine/module/jit.h"

#include "core/base/error.h"
#include "core/engine/runtime/calls.h"

#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/Support/TargetSelect.h>

namespace ulpbench::engine {
namespace {

namespace orc = llvm::orc;

template <class Value>
Value checked(llvm::Expected<Value> result, const std::string& cause = {}) {
    if (!result) {
        const std::string message = llvm::toString(result.takeError());
        throw Error(ErrorCode::unsupported,
                    "it cannot be linked (" + (cause.empty() ? message : cause) + ")");
    }
    return std::move(*result);
}

orc::JITTargetMachineBuilder host_machine() {
    static const orc::JITTargetMachineBuilder machine = [] {
        llvm::InitializeNativeTarget();
        llvm::InitializeNativeTargetAsmPrinter();
        auto host = checked(orc::JITTargetMachineBuilder::detectHost());
        // With these, a subnormal bf16 that is only moved can be flushed to zero on its way.
        if (host.getTargetTriple().isX86()) {
            host.addFeatures({"-avx512bf16", "-avxneconvert"});
        }
        return host;
    }();
    return machine;
}

/// The code generator may widen and narrow a bf16 that is only moved, and GCC 12 has no routine.
float truncate_to_bf16(float value) {
    return std::bit_cast<float>(std::bit_cast<std::uint32_t>(value) >> 16);
}

} // namespace

void set_host_target(llvm::Module& module) {
    static const llvm::DataLayout layout = checked(host_machine().getDefaultDataLayoutForTarget());
    module.setTargetTriple(host_machine().getTargetTriple().str());
    module.setDataLayout(layout);
}

MachineCode::MachineCode(std::unique_ptr<llvm::Module> module,
                         std::unique_ptr<llvm::LLVMContext> context, Effort effort) {
    // Optimising a long kernel would take longer than running it.
    const bool is_long = effort == Effort::by_length && module->getInstructionCount() > 3000;
    orc::ThreadSafeModule owned(std::move(module), std::move(context));
    orc::JITTargetMachineBuilder machine = host_machine();
    machine.setCodeGenOptLevel(is_long ? llvm::CodeGenOptLevel::None : llvm::CodeGenOptLevel::Less);
    machine.getOptions().AllowFPOpFusion = llvm::FPOpFusion::Strict;
    jit_ = checked(orc::LLJITBuilder()
                       .setJITTargetMachineBuilder(machine)
                       .setPlatformSetUp(orc::setUpInactivePlatform)
                       .create());
    jit_->getExecutionSession().setErrorReporter(
        [this](llvm::Error error) { errors_ += llvm::toString(std::move(error)); });
    std::map<std::string, void*> addresses = primitive_addresses();
    addresses["__truncsfbf2"] = reinterpret_cast<void*>(truncate_to_bf16);
    orc::SymbolMap symbols;
    for (const auto& [name, address] : addresses) {
        symbols[jit_->mangleAndIntern(name)] = {orc::ExecutorAddr::fromPtr(address),
                                                llvm::JITSymbolFlags::Exported};
    }
    llvm::cantFail(jit_->getMainJITDylib().define(orc::absoluteSymbols(std::move(symbols))));
    llvm::cantFail(jit_->addIRModule(std::move(owned)));
}

MachineCode::~MachineCode() = default;

void* MachineCode::find(const std::string& symbol) const {
    auto address = jit_->lookup(symbol);
    return checked(std::move(address), errors_).toPtr<void*>();
}

} // namespace ulpbench::engine
