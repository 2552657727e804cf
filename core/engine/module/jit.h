// Machine code for this processor, from IR.
#pragma once

#include <memory>
#include <string>

namespace llvm {
class LLVMContext;
class Module;
namespace orc {
class LLJIT;
}
} // namespace llvm

namespace ulpbench::engine {

void set_host_target(llvm::Module& module);

class MachineCode {
public:
    /// `full` is for code that is known to run for long.
    enum class Effort { by_length, full };

    /// What the module does not define is taken from the primitives, and then from this process.
    MachineCode(std::unique_ptr<llvm::Module> module, std::unique_ptr<llvm::LLVMContext> context,
                Effort effort = Effort::by_length);
    MachineCode(const MachineCode&) = delete;
    MachineCode& operator=(const MachineCode&) = delete;
    ~MachineCode();

    /// Throws `unsupported` if the code cannot be linked.
    void* find(const std::string& symbol) const;

private:
    std::unique_ptr<llvm::orc::LLJIT> jit_;
    std::string errors_;
};

} // namespace ulpbench::engine
