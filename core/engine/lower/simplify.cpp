#include "core/engine/lower/simplify.h"

#include <llvm/CodeGen/ExpandReductions.h>
#include <llvm/CodeGen/UnreachableBlockElim.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/IPO/AlwaysInliner.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/ADCE.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/InstSimplifyPass.h>
#include <llvm/Transforms/Scalar/LICM.h>
#include <llvm/Transforms/Scalar/LoopRotation.h>
#include <llvm/Transforms/Scalar/LowerConstantIntrinsics.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Scalar/ScalarizeMaskedMemIntrin.h>
#include <llvm/Transforms/Scalar/Scalarizer.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/LCSSA.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LowerSwitch.h>

namespace ulpbench::engine {
namespace {

template <class Pass>
void run_on_module(llvm::Module& module, Pass pass) {
    llvm::LoopAnalysisManager loops;
    llvm::FunctionAnalysisManager functions;
    llvm::CGSCCAnalysisManager calls;
    llvm::ModuleAnalysisManager modules;
    llvm::PassBuilder builder;
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(calls);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, calls, modules);
    llvm::ModulePassManager passes;
    passes.addPass(std::move(pass));
    passes.run(module, modules);
}

template <class... Passes>
llvm::FunctionPassManager in_turn(Passes... each) {
    llvm::FunctionPassManager passes;
    (passes.addPass(std::move(each)), ...);
    return passes;
}

template <class... Passes>
void run_on_functions(llvm::Module& module, Passes... each) {
    run_on_module(module, llvm::createModuleToFunctionPassAdaptor(in_turn(std::move(each)...)));
}

llvm::FunctionToLoopPassAdaptor hoisting() {
    return llvm::createFunctionToLoopPassAdaptor(llvm::LICMPass(llvm::LICMOptions()), true);
}

} // namespace

void drop_unused(llvm::Module& module) {
    run_on_module(module, llvm::GlobalDCEPass());
}

void expand_vector_intrinsics(llvm::Module& module) {
    run_on_functions(module, llvm::ScalarizeMaskedMemIntrinPass(), llvm::ExpandReductionsPass());
}

void simplify(llvm::Module& module, bool inline_all, bool merges_repeats) {
    const auto keeping_branches = llvm::SimplifyCFGOptions().speculateBlocks(false);
    llvm::InlineParams limits = llvm::getInlineParams(inline_all ? 10'000'000 : 400);
    limits.ColdThreshold = limits.ColdCallSiteThreshold = limits.DefaultThreshold;
    llvm::ModuleInlinerWrapperPass inliner(limits, false);
    inliner.getPM().addPass(llvm::createCGSCCToFunctionPassAdaptor(
        in_turn(llvm::SROAPass(llvm::SROAOptions::ModifyCFG), llvm::InstSimplifyPass(),
                llvm::SimplifyCFGPass(keeping_branches))));
    run_on_module(module, std::move(inliner));
    drop_unused(module);
    llvm::ScalarizerPassOptions lanes;
    lanes.ScalarizeLoadStore = true;
    run_on_functions(module, llvm::LowerConstantIntrinsicsPass(), llvm::ScalarizerPass(lanes),
                     llvm::SROAPass(llvm::SROAOptions::ModifyCFG));
    if (merges_repeats) {
        run_on_functions(module, llvm::EarlyCSEPass());
    }
    run_on_functions(module, llvm::ADCEPass(), llvm::SimplifyCFGPass(keeping_branches));
}

void close_loops(llvm::Module& module) {
    llvm::StripDebugInfo(module);
    run_on_functions(module, llvm::LowerSwitchPass(),
                     llvm::createFunctionToLoopPassAdaptor(llvm::LoopRotatePass()), hoisting(),
                     llvm::UnreachableBlockElimPass(), llvm::LoopSimplifyPass(), llvm::LCSSAPass());
}

void optimise_lanes(llvm::Module& module, bool splits) {
    run_on_module(module, llvm::AlwaysInlinerPass());
    run_on_functions(module, llvm::SROAPass(llvm::SROAOptions::ModifyCFG), llvm::EarlyCSEPass(),
                     llvm::ADCEPass());
    if (splits) {
        run_on_functions(module, llvm::ScalarizerPass());
    }
    run_on_functions(module, llvm::InstCombinePass(), llvm::SimplifyCFGPass(), hoisting(),
                     llvm::EarlyCSEPass(), llvm::ADCEPass());
}

void tidy_up(llvm::Module& module) {
    run_on_functions(module, llvm::InstSimplifyPass(), llvm::EarlyCSEPass(), llvm::ADCEPass());
    drop_unused(module);
}

} // namespace ulpbench::engine
