// NVRTC takes a `__shared__` variable whose type has a constructor, and never runs that. Clang
// generates the same code, but first refuses the variable, with no switch to allow it. So the
// linker sends Clang's calls of that check here: see --wrap in ../module/CMakeLists.txt.
#include <clang/AST/Attr.h>
#include <clang/AST/Decl.h>

namespace ulpbench::engine {

void clang_check_initialiser(void* sema, clang::VarDecl* variable) asm(
    "__real__ZN5clang8SemaCUDA23checkAllowedInitializerEPNS_7VarDeclE");

void check_initialiser(void* sema, clang::VarDecl* variable) asm(
    "__wrap__ZN5clang8SemaCUDA23checkAllowedInitializerEPNS_7VarDeclE");

void check_initialiser(void* sema, clang::VarDecl* variable) {
    if (!variable->hasAttr<clang::CUDASharedAttr>()) {
        clang_check_initialiser(sema, variable);
    }
}

} // namespace ulpbench::engine
