#include "core/engine/lower/host_target.h"

#include "core/engine/lower/editing.h"
#include "core/engine/module/jit.h"
#include "core/results/local_names.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include <set>

namespace ulpbench::engine {
namespace {

using llvm::Attribute;
using llvm::Value;

constexpr unsigned cuda_shared_space = 3;

/// Promises that a kernel may break, and the hardware would not notice.
llvm::AttributeMask promises() {
    llvm::AttributeMask mask;
    for (const auto kind : {Attribute::NoAlias, Attribute::NoUndef, Attribute::NoFPClass}) {
        mask.addAttribute(kind);
    }
    return mask;
}

template <class FunctionOrCall>
void make_plain(FunctionOrCall& callable, llvm::LLVMContext& context) {
    callable.setCallingConv(llvm::CallingConv::C);
    llvm::AttributeList attributes =
        callable.getAttributes().removeRetAttributes(context, promises());
    for (unsigned index = 0; index < callable.arg_size(); ++index) {
        attributes = attributes.removeParamAttributes(context, index, promises());
    }
    const bool throws = !attributes.hasFnAttr(Attribute::NoUnwind);
    attributes = attributes.removeFnAttributes(context);
    callable.setAttributes(throws ? attributes
                                  : attributes.addFnAttribute(context, Attribute::NoUnwind));
}

llvm::Function* new_function(llvm::Module& module, const llvm::Twine& name, unsigned pointers) {
    llvm::LLVMContext& context = module.getContext();
    const std::vector<llvm::Type*> parameters(pointers, llvm::PointerType::get(context, 0));
    auto* const function = llvm::Function::Create(
        llvm::FunctionType::get(llvm::Type::getVoidTy(context), parameters, false),
        llvm::GlobalValue::ExternalLinkage, name, module);
    llvm::BasicBlock::Create(context, "", function);
    return function;
}

/// Clang gives them no initial value, which it does for no other variable.
bool is_group_local(const llvm::GlobalVariable& variable) {
    return variable.getAddressSpace() == cuda_shared_space ||
           (variable.hasInitializer() && llvm::isa<llvm::UndefValue>(variable.getInitializer()) &&
            !variable.isConstant());
}

void move_to_local_memory(llvm::GlobalVariable& variable, std::size_t offset) {
    llvm::convertUsersOfConstantsToInstructions({&variable});
    std::map<llvm::Function*, Value*> addresses;
    for (llvm::Use& use : llvm::make_early_inc_range(variable.uses())) {
        auto* const user = llvm::dyn_cast<llvm::Instruction>(use.getUser());
        if (user == nullptr) {
            continue;
        }
        Value*& address = addresses[user->getFunction()];
        if (address == nullptr) {
            Builder builder(&*user->getFunction()->front().getFirstNonPHIOrDbgOrAlloca());
            builder.SetCurrentDebugLocation({});
            address = builder.CreatePointerBitCastOrAddrSpaceCast(
                builder.CreateConstGEP1_64(builder.getInt8Ty(), emit_local_memory(builder), offset),
                variable.getType());
        }
        use.set(address);
    }
}

} // namespace

void move_to_host(llvm::Module& module) {
    set_host_target(module);
    // Since GCC 13, <iostream> has a line of assembly that only names a symbol for the linker.
    module.setModuleInlineAsm("");
    for (const char* name : {"nvvm.annotations", "llvm.ident"}) {
        if (llvm::NamedMDNode* const node = module.getNamedMetadata(name)) {
            module.eraseNamedMetadata(node);
        }
    }
    for (const char* name : {"llvm.used", "llvm.compiler.used", "llvm.global_dtors"}) {
        if (llvm::GlobalVariable* const list = module.getNamedGlobal(name)) {
            list->eraseFromParent();
        }
    }
    for (llvm::GlobalObject& global : module.global_objects()) {
        global.setComdat(nullptr);
        global.setSection("");
        if (global.hasAvailableExternallyLinkage()) {
            global.setLinkage(llvm::GlobalValue::InternalLinkage);
        }
        if (auto* const function = llvm::dyn_cast<llvm::Function>(&global);
            function != nullptr && !function->isIntrinsic() &&
            !(function->isDeclaration() && function->getName().starts_with("ulpbench"))) {
            make_plain(*function, module.getContext());
        }
    }
    for (llvm::Instruction* instruction : instructions_of(module)) {
        auto* const call = llvm::dyn_cast<llvm::CallBase>(instruction);
        if (call != nullptr && !call->getCalledOperand()->getName().starts_with("ulpbench")) {
            make_plain(*call, module.getContext());
        }
        instruction->dropPoisonGeneratingFlags();
        instruction->dropUnknownNonDebugMetadata();
        // Buffers and wide vectors may lie at any address that the device would take.
        if (auto* const load = llvm::dyn_cast<llvm::LoadInst>(instruction)) {
            load->setAlignment(std::min(load->getAlign(), llvm::Align(8)));
        } else if (auto* const store = llvm::dyn_cast<llvm::StoreInst>(instruction)) {
            store->setAlignment(std::min(store->getAlign(), llvm::Align(8)));
        } else if (auto* const fill = llvm::dyn_cast<llvm::MemIntrinsic>(instruction)) {
            fill->setDestAlignment(llvm::Align(1));
            if (auto* const copy = llvm::dyn_cast<llvm::MemTransferInst>(fill)) {
                copy->setSourceAlignment(llvm::Align(1));
            }
        }
    }
}

void wrap_entries(Unit& unit) {
    for (Entry& entry : unit.entries) {
        llvm::Function* const kernel = unit.module->getFunction(entry.symbol);
        llvm::Function* const wrapper = new_function(*unit.module, "ulpbench.entry", 2);
        Builder builder(&wrapper->front());
        std::vector<Value*> arguments;
        for (const llvm::Argument& parameter : kernel->args()) {
            const unsigned index = parameter.getArgNo();
            Value* value = builder.CreateLoad(
                builder.getPtrTy(),
                builder.CreateConstGEP1_64(builder.getPtrTy(), wrapper->getArg(0), index));
            if (entry.parameters.at(index).kind == Parameter::Kind::local) {
                value = builder.CreateGEP(builder.getInt8Ty(), emit_local_memory(builder),
                                          builder.CreateLoad(builder.getInt64Ty(), value));
            } else if (!parameter.hasByValAttr()) {
                value = builder.CreateAlignedLoad(parameter.getType(), value, llvm::Align(1));
            }
            arguments.push_back(value);
        }
        builder.CreateCall(kernel, arguments)->setAttributes(kernel->getAttributes());
        builder.CreateRetVoid();
        entry.symbol = wrapper->getName();
    }
}

void hide_all_but_entries(Unit& unit) {
    std::set<std::string> kept{initialiser_symbol};
    for (const Entry& entry : unit.entries) {
        kept.insert(entry.symbol);
    }
    for (const auto& [name, symbol] : unit.variables) {
        if (llvm::GlobalVariable* const variable = unit.module->getNamedGlobal(symbol)) {
            variable->setConstant(false);
            kept.insert(symbol);
        }
    }
    for (llvm::GlobalValue& global : unit.module->global_values()) {
        if (!global.isDeclaration() && !global.hasAppendingLinkage()) {
            global.setVisibility(llvm::GlobalValue::DefaultVisibility);
            global.setLinkage(kept.contains(global.getName().str())
                                  ? llvm::GlobalValue::ExternalLinkage
                                  : llvm::GlobalValue::InternalLinkage);
        } else if (global.getName() == "__dso_handle") {
            auto& handle = llvm::cast<llvm::GlobalVariable>(global);
            handle.setInitializer(llvm::Constant::getNullValue(handle.getValueType()));
        }
    }
}

void gather_initialisers(llvm::Module& module) {
    Builder builder(&new_function(module, initialiser_symbol, 0)->front());
    if (llvm::GlobalVariable* const list = module.getNamedGlobal("llvm.global_ctors")) {
        std::multimap<std::uint64_t, llvm::Function*> by_priority;
        for (const llvm::Use& use : list->getInitializer()->operands()) {
            const auto& item = *llvm::cast<llvm::Constant>(use.get());
            by_priority.emplace(item.getAggregateElement(0U)->getUniqueInteger().getZExtValue(),
                                llvm::cast<llvm::Function>(item.getAggregateElement(1)));
        }
        for (const auto& [priority, function] : by_priority) {
            builder.CreateCall(function);
        }
        list->eraseFromParent();
    }
    builder.CreateRetVoid();
}

Region region_of(const llvm::Value& variable, llvm::Type* type, const llvm::DataLayout& layout) {
    // OpenCL puts a function's name and a dot before its variables, and LLVM its own marks after.
    const std::string spelled = llvm::demangle(variable.getName());
    const llvm::StringRef name =
        llvm::isa<llvm::AllocaInst>(variable)
            ? llvm::StringRef(spelled).split('.').first
            : llvm::StringRef(spelled).substr(spelled.find_last_of(".:") + 1);
    Region region{.name = name.str(), .bytes = layout.getTypeAllocSize(type)};
    // A struct that only wraps an array, as std::array does, counts as that array.
    while (type->isArrayTy() || (type->isStructTy() && type->getNumContainedTypes() == 1 &&
                                 type->getContainedType(0)->isArrayTy())) {
        type = type->getContainedType(0);
    }
    region.element_bytes = layout.getTypeAllocSize(type);
    return region;
}

std::vector<Region> place_local_variables(llvm::Module& module, std::size_t gap) {
    const llvm::DataLayout& layout = module.getDataLayout();
    std::vector<Region> regions;
    std::size_t bytes = gap;
    for (llvm::GlobalVariable& variable : module.globals()) {
        if (is_group_local(variable) && !variable.isDeclaration()) {
            Region& region =
                regions.emplace_back(region_of(variable, variable.getValueType(), layout));
            region.kind = Region::Kind::local;
            region.start = llvm::alignTo(bytes, layout.getPreferredAlign(&variable));
            move_to_local_memory(variable, region.start);
            bytes = region.start + region.bytes + gap;
        }
    }
    Region dynamic{Region::Kind::local, std::string(dynamic_shared_name),
                   llvm::alignTo(bytes, 1024)};
    for (llvm::GlobalVariable& variable : module.globals()) {
        if (is_group_local(variable) && variable.isDeclaration()) {
            move_to_local_memory(variable, dynamic.start);
        }
    }
    regions.push_back(dynamic);
    return regions;
}

bool lower_atomics(llvm::Module& module) {
    bool any = false;
    for (llvm::Instruction* instruction : instructions_of(module)) {
        any = any || (instruction->isAtomic() && !llvm::isa<llvm::FenceInst>(instruction));
        if (auto* const exchange = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(instruction)) {
            llvm::lowerAtomicCmpXchgInst(exchange);
        } else if (auto* const update = llvm::dyn_cast<llvm::AtomicRMWInst>(instruction)) {
            llvm::lowerAtomicRMWInst(update);
        } else if (auto* const load = llvm::dyn_cast<llvm::LoadInst>(instruction)) {
            load->setAtomic(llvm::AtomicOrdering::NotAtomic);
        } else if (auto* const store = llvm::dyn_cast<llvm::StoreInst>(instruction)) {
            store->setAtomic(llvm::AtomicOrdering::NotAtomic);
        } else if (llvm::isa<llvm::FenceInst>(instruction)) {
            instruction->eraseFromParent();
        }
    }
    return any;
}

void define_integer_edges(llvm::Module& module) {
    using Op = llvm::Instruction;
    for (llvm::Instruction* instruction : instructions_of(module)) {
        if ((!instruction->isIntDivRem() && !instruction->isShift()) ||
            llvm::isa<llvm::Constant>(instruction->getOperand(1))) {
            continue;
        }
        Builder builder(instruction);
        llvm::Type* const type = instruction->getType();
        const auto number = [&](std::int64_t value) {
            return llvm::ConstantInt::getSigned(type, value);
        };
        Value* const left = instruction->getOperand(0);
        Value* const right = instruction->getOperand(1);
        const unsigned opcode = instruction->getOpcode();
        const unsigned bits = type->getScalarSizeInBits();
        if (instruction->isShift()) {
            Value* const too_far = builder.CreateICmpUGE(right, number(bits));
            if (opcode != Op::AShr) {
                instruction->setOperand(0, builder.CreateSelect(too_far, number(0), left));
            }
            instruction->setOperand(1, builder.CreateSelect(too_far, number(bits - 1), right));
            continue;
        }
        Value* traps = builder.CreateICmpEQ(right, number(0));
        if (opcode == Op::SDiv || opcode == Op::SRem) {
            Value* const least = llvm::ConstantInt::get(type, llvm::APInt::getSignedMinValue(bits));
            traps =
                builder.CreateOr(traps, builder.CreateAnd(builder.CreateICmpEQ(left, least),
                                                          builder.CreateICmpEQ(right, number(-1))));
        }
        instruction->setOperand(1, builder.CreateSelect(traps, number(1), right));
    }
}

void copy_arguments_openly(llvm::Module& module) {
    for (llvm::Instruction* instruction : instructions_of(module)) {
        auto* const call = llvm::dyn_cast<llvm::CallBase>(instruction);
        const llvm::Function* const callee = call != nullptr ? call->getCalledFunction() : nullptr;
        if (call == nullptr || (callee != nullptr && callee->isDeclaration())) {
            continue;
        }
        for (unsigned index = 0; index < call->arg_size(); ++index) {
            if (llvm::Type* const type = call->getParamByValType(index)) {
                Builder builder(call);
                llvm::AllocaInst* const copy = emit_slot(builder, type);
                copy->setAlignment(
                    std::max(copy->getAlign(), call->getParamAlign(index).valueOrOne()));
                builder.CreateMemCpy(copy, {}, call->getArgOperand(index), {},
                                     module.getDataLayout().getTypeAllocSize(type));
                call->setArgOperand(index, copy);
                call->removeParamAttr(index, Attribute::ByVal);
            }
        }
    }
    for (llvm::Function& function : module) {
        for (unsigned index = 0; index < function.arg_size() && !function.isDeclaration();
             ++index) {
            function.removeParamAttr(index, Attribute::ByVal);
        }
    }
}

} // namespace ulpbench::engine
