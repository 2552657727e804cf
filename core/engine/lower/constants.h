// Gives the IR's rounded constants the values that the source means by them.
#pragma once

#include "core/arrays/types.h"

#include <llvm/ADT/APFloat.h>

namespace llvm {
class Module;
}

namespace ulpbench::engine {

struct WrittenConstant {
    llvm::APFloat rounded;
    Wide meant = 0;
    std::string file;
    int line = 0;
    int column = 0;
    std::string variable; ///< That it helps to initialise, if any.
};

Wide exact_value(llvm::APFloat value);

/// Each inexact constant becomes the operation "constant"; in a variable, an initialiser stores
/// that. Where several constants of the source have the same bits, the nearest one counts.
void mark_constants(llvm::Module& module, const std::vector<WrittenConstant>& constants);

} // namespace ulpbench::engine
