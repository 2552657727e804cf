#include "core/engine/lower/builtins.h"

#include "core/base/text.h"
#include "core/engine/lower/editing.h"
#include "core/engine/lower/host_target.h"

#include <fmt/format.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Linker/Linker.h>

#include <set>

namespace ulpbench::engine {
namespace {

using llvm::Value;

std::string cpp_type(llvm::Type* type, bool is_signed) {
    if (const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type)) {
        return fmt::format("ulpbench::Vector<{}, {}>", cpp_type(type->getScalarType(), is_signed),
                           vector->getNumElements());
    }
    if (type->isIntegerTy()) {
        const unsigned bits = type->getIntegerBitWidth();
        const std::string sign = is_signed ? "" : "unsigned ";
        return bits == 1    ? "bool"
               : bits == 8  ? (is_signed ? "signed char" : "unsigned char")
               : bits == 16 ? sign + "short"
               : bits == 32 ? (is_signed ? "int" : "unsigned")
               : bits == 64 ? sign + "long"
                            : sign + "__int128";
    }
    return type->isPointerTy()  ? "char*"
           : type->isVoidTy()   ? "void"
           : type->isHalfTy()   ? "_Float16"
           : type->isBFloatTy() ? "__bf16"
           : type->isFloatTy()  ? "float"
                                : "double";
}

/// The C++ for one kernel. Code that stands for an instruction gets its operands and results by
/// address, so that no calling convention comes between.
class SupportText {
public:
    void include(const std::string& header) { headers_.insert(header); }

    void define(const std::string& symbol, const Builtin& builtin, const std::string& body) {
        std::vector<std::string> parameters;
        parameters.reserve(builtin.parameters.size());
        for (const std::string& type : builtin.parameters) {
            parameters.push_back(fmt::format("{} a{}", type, parameters.size()));
        }
        const std::string head = fmt::format("{} ulpbench_builtin_{}({})", builtin.result, count_++,
                                             fmt::join(parameters, ", "));
        text_ += fmt::format("{0} asm(\"{1}\");\n{0} {{ using R = {2}; {3} }}\n", head, symbol,
                             builtin.result, body);
    }

    /// Replaces the call by `body`, which finds each of `slots` at `p0`, `p1`...
    void call_by_address(Builder& builder, const std::string& body,
                         const std::vector<Value*>& slots) {
        auto [known, is_new] =
            names_.try_emplace(body, fmt::format("ulpbench_support_{}", count_++));
        if (is_new) {
            std::vector<std::string> parameters;
            while (parameters.size() < slots.size()) {
                parameters.push_back(fmt::format("void* p{}", parameters.size()));
            }
            text_ += fmt::format("extern \"C\" void {}({}) {{\n{}\n}}\n", known->second,
                                 fmt::join(parameters, ", "), body);
        }
        emit_call(builder, known->second, builder.getVoidTy(), slots);
    }

    std::string text() const {
        std::string whole;
        for (const std::string& header : headers_) {
            whole += fmt::format("#include \"{}\"\n", header);
        }
        return whole + text_;
    }

private:
    std::set<std::string> headers_;
    std::map<std::string, std::string> names_;
    std::string text_;
    int count_ = 0;
};

Value* spilled(Builder& builder, Value* value) {
    llvm::AllocaInst* const slot = emit_slot(builder, value->getType());
    builder.CreateStore(value, slot);
    return slot;
}

void replace_x86_intrinsic(llvm::CallBase& call, SupportText& support) {
    Builtin builtin{call.getCalledFunction()->getName().str(), cpp_type(call.getType(), true)};
    for (const Value* argument : call.args()) {
        builtin.parameters.push_back(cpp_type(argument->getType(), true));
    }
    const auto body = call.getType()->isStructTy() ? std::nullopt : x86_body(builtin);
    if (!body) {
        return;
    }
    Builder builder(&call);
    std::string text = fmt::format("using R = {};\n", builtin.result);
    std::vector<Value*> slots;
    for (Value* argument : call.args()) {
        text += fmt::format("auto a{0} = *static_cast<{1}*>(p{0});\n", slots.size(),
                            builtin.parameters[slots.size()]);
        slots.push_back(spilled(builder, argument));
    }
    const bool has_result = !call.getType()->isVoidTy();
    if (has_result) {
        text += fmt::format("*static_cast<R*>(p{}) = ", slots.size());
        slots.push_back(emit_slot(builder, call.getType()));
    }
    support.include("cpp/x86.h");
    support.call_by_address(builder, fmt::format("{}[&]() -> R {{ {} }}();", text, *body), slots);
    replace(call, has_result ? builder.CreateLoad(call.getType(), slots.back()) : nullptr);
}

/// One of `$0`, `$1`... An output that is also read starts with the input that is tied to it.
struct AsmOperand {
    llvm::Type* type = nullptr;
    Value* input = nullptr;
    bool is_output = false;
};

std::vector<AsmOperand> operands_of_asm(llvm::CallBase& call, const llvm::InlineAsm& assembly) {
    std::vector<AsmOperand> operands;
    llvm::Type* const result = call.getType();
    unsigned inputs = 0;
    for (const llvm::InlineAsm::ConstraintInfo& constraint : assembly.ParseConstraints()) {
        if (constraint.isIndirect) {
            throw Error(ErrorCode::unsupported, "its assembly has an operand in memory");
        }
        if (constraint.Type == llvm::InlineAsm::isOutput) {
            operands.push_back(
                {result->isStructTy() ? result->getStructElementType(operands.size()) : result,
                 nullptr, true});
        } else if (constraint.Type == llvm::InlineAsm::isInput) {
            Value* const input = call.getArgOperand(inputs++);
            if (const auto tied = parse_number(constraint.Codes.at(0))) {
                operands.at(static_cast<std::size_t>(*tied)).input = input;
            }
            operands.push_back({input->getType(), input});
        }
    }
    return operands;
}

/// An empty statement, which only hides values from the optimiser, serves in any language.
void replace_asm(llvm::CallBase& call, Dialect dialect, SupportText& support) {
    const auto& assembly = *llvm::cast<llvm::InlineAsm>(call.getCalledOperand());
    const bool is_empty = trimmed(assembly.getAsmString()).empty();
    if (is_empty && call.getType()->isVoidTy()) {
        replace(call, nullptr);
        return;
    }
    if (dialect == Dialect::cpp && !is_empty) {
        throw Error(ErrorCode::unsupported, "it has inline assembly");
    }
    const std::vector<AsmOperand> operands = operands_of_asm(call, assembly);
    std::vector<std::string> types;
    types.reserve(operands.size());
    for (const AsmOperand& operand : operands) {
        types.push_back(cpp_type(operand.type, false));
    }
    const std::string body = is_empty ? "" : ptx_body(assembly.getAsmString(), types);
    Builder builder(&call);
    std::string before;
    std::string after;
    std::vector<Value*> slots;
    for (const AsmOperand& operand : operands) {
        const std::size_t index = slots.size();
        const auto* const immediate = llvm::dyn_cast_or_null<llvm::ConstantInt>(operand.input);
        before += immediate != nullptr && !operand.is_output
                      ? fmt::format("constexpr {} r{} = {}ull;\n", types[index], index,
                                    immediate->getZExtValue())
                      : fmt::format("auto r{0} = *static_cast<{1}*>(p{0});\n", index, types[index]);
        after += operand.is_output
                     ? fmt::format("*static_cast<{1}*>(p{0}) = r{0};\n", index, types[index])
                     : "";
        slots.push_back(spilled(builder, operand.input != nullptr
                                             ? operand.input
                                             : llvm::Constant::getNullValue(operand.type)));
    }
    if (!is_empty) {
        support.include("cuda/ptx.h");
        support.call_by_address(builder, before + "{\n" + body + "\n}\n" + after, slots);
    }
    llvm::Type* const type = call.getType();
    Value* result = type->isVoidTy() ? nullptr : llvm::PoisonValue::get(type);
    for (unsigned index = 0; index < operands.size() && operands[index].is_output; ++index) {
        Value* const output = builder.CreateLoad(operands[index].type, slots[index]);
        result = type->isStructTy() ? builder.CreateInsertValue(result, output, index) : output;
    }
    replace(call, result);
}

/// Passes the region's variables through memory, where their wide values can follow.
void replace_openmp_fork(llvm::CallBase& call) {
    constexpr unsigned first_variable = 3;
    llvm::Module& module = *call.getModule();
    Builder builder(&call);
    const std::vector<Value*> variables(call.arg_begin() + first_variable, call.arg_end());
    llvm::Type* const record = llvm::ArrayType::get(builder.getInt64Ty(), variables.size() + 1);
    llvm::AllocaInst* const slots = emit_slot(builder, record);
    auto* const body = llvm::Function::Create(
        llvm::FunctionType::get(builder.getVoidTy(), {builder.getPtrTy()}, false),
        llvm::GlobalValue::InternalLinkage, "ulpbench.region", module);
    Builder inside(llvm::BasicBlock::Create(module.getContext(), "", body));
    Value* const number = spilled(inside, inside.getInt32(0));
    std::vector<Value*> arguments{number, number};
    for (std::size_t index = 0; index < variables.size(); ++index) {
        builder.CreateStore(variables[index], builder.CreateConstGEP2_64(record, slots, 0, index));
        arguments.push_back(
            inside.CreateLoad(variables[index]->getType(),
                              inside.CreateConstGEP2_64(record, body->getArg(0), 0, index)));
    }
    inside.CreateCall(llvm::cast<llvm::Function>(call.getArgOperand(first_variable - 1)),
                      arguments);
    inside.CreateRetVoid();
    const bool is_league = call.getCalledFunction()->getName() == "__kmpc_fork_teams";
    emit_call(builder, is_league ? "ulpbench_fork_league" : "ulpbench_fork_team",
              builder.getVoidTy(), {body, slots});
    replace(call, nullptr);
}

/// A call through a pointer would not be seen as arithmetic, so the pointer is to a function that
/// makes the call directly.
void wrap_where_address_is_taken(llvm::Function& function) {
    auto* const wrapper = llvm::Function::Create(
        function.getFunctionType(), llvm::GlobalValue::InternalLinkage, "", function.getParent());
    function.replaceUsesWithIf(wrapper, [](llvm::Use& use) {
        const auto* const call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
        return call == nullptr || !call->isCallee(&use);
    });
    Builder builder(llvm::BasicBlock::Create(function.getContext(), "", wrapper));
    const auto arguments = llvm::to_vector_of<Value*>(llvm::make_pointer_range(wrapper->args()));
    Value* const result = builder.CreateCall(&function, arguments);
    builder.CreateRet(result->getType()->isVoidTy() ? nullptr : result);
}

void collect_declared(Unit& unit, SupportText& support) {
    static const std::vector<std::string> c_library = split(
        "calloc realloc qsort frexp frexpf frexpl modf modff modfl sincos sincosf sincosl remquo "
        "remquof remquol ilogb ilogbf ilogbl lgamma_r lgammaf_r nan nanf nanl __cxa_atexit "
        "__cxa_thread_atexit atexit __assert_fail abort exit",
        ' ');
    for (const llvm::Function& function : *unit.module) {
        const std::string symbol = function.getName().str();
        if (!function.isDeclaration() || function.use_empty()) {
            continue;
        }
        if (symbol == "__translate_sampler_initializer") {
            unit.builtins[symbol] = {symbol, "ulpbench::opencl::Sampler*", {"int"}};
        } else if (symbol == "__to_global" || symbol == "__to_local" || symbol == "__to_private") {
            unit.builtins[symbol] = {symbol, "void*", {"void*"}};
        }
        if (const auto builtin = unit.builtins.find(symbol); builtin != unit.builtins.end()) {
            if (const auto body = opencl_body(builtin->second)) {
                support.include("opencl/builtins.h");
                support.define(symbol, builtin->second, *body);
            }
        } else if (symbol.starts_with("omp_") || symbol.starts_with("__kmpc_") ||
                   symbol.starts_with("ulpbench_fork_")) {
            support.include("cpp/openmp.h");
        } else if (contains(c_library, symbol)) {
            support.include("cpp/c_library.h");
        }
    }
}

} // namespace

void link_builtins(Unit& unit, Dialect dialect, const Target& target) {
    SupportText support;
    for (llvm::Instruction* instruction : instructions_of(*unit.module)) {
        auto* const call = llvm::dyn_cast<llvm::CallBase>(instruction);
        const llvm::StringRef callee = call != nullptr ? call->getCalledOperand()->getName() : "";
        if (call != nullptr && call->isInlineAsm()) {
            try {
                replace_asm(*call, dialect, support);
            } catch (const Error& unknown) {
                refuse(*call, unknown.what());
            }
        } else if (callee.starts_with("llvm.x86.")) {
            replace_x86_intrinsic(*call, support);
        } else if (callee == "__kmpc_fork_call" || callee == "__kmpc_fork_teams") {
            replace_openmp_fork(*call);
        }
    }
    for (llvm::Function& function : *unit.module) {
        if (function.isDeclaration() && function.hasAddressTaken() &&
            holds_floats(function.getFunctionType())) {
            wrap_where_address_is_taken(function);
        }
    }
    collect_declared(unit, support);
    if (support.text().empty()) {
        return;
    }
    Unit compiled = compile_support(
        unit.module->getContext(),
        fmt::format("#define ULPBENCH_HOST_THREADS {}\n{}", target.host_threads, support.text()));
    move_to_host(*compiled.module);
    if (llvm::Linker::linkModules(*unit.module, std::move(compiled.module),
                                  llvm::Linker::LinkOnlyNeeded)) {
        throw Error(ErrorCode::unsupported, "its built-ins cannot be linked to it");
    }
}

} // namespace ulpbench::engine
