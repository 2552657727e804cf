#include "core/engine/module/kernel.h"

#include "core/backends/shader.h"
#include "core/engine/arithmetic/evaluate.h"
#include "core/engine/arithmetic/widen.h"
#include "core/engine/front/kept_units.h"
#include "core/engine/lower/builtins.h"
#include "core/engine/lower/editing.h"
#include "core/engine/lower/host_target.h"
#include "core/engine/lower/simplify.h"
#include "core/engine/pairs/reach.h"
#include "core/engine/reading/files_read.h"
#include "core/engine/watch/passes.h"

#include <fmt/format.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Verifier.h>

#include <set>

namespace ulpbench::engine {
namespace {

Unit kernel_unit(llvm::LLVMContext& context, const BuildRequest& request, const Target& target) {
    const std::string key =
        fmt::format("{}\n{}\n{}", compilation_key("unit", kernel_compilation(request, target)),
                    kernel_inputs(request, target).key(), fmt::join(request.entries, "\n"));
    return kept_unit(context, key,
                     [&](llvm::LLVMContext& own) { return compile_kernel(own, request, target); });
}

bool calls(const llvm::Module& module, const char* primitive) {
    const llvm::Function* const function = module.getFunction(primitive);
    return function != nullptr && !function->use_empty();
}

/// Room for every function's frame at once, with its spills, and then for recursion. Pages that
/// are not reached cost nothing.
std::size_t stack_bytes(llvm::Module& module, bool is_host_code) {
    std::size_t bytes = is_host_code ? std::size_t{64} << 20 : std::size_t{128} << 10;
    for (const llvm::Instruction* instruction : instructions_of(module)) {
        const auto* const slot = llvm::dyn_cast<llvm::AllocaInst>(instruction);
        const auto size =
            slot != nullptr ? slot->getAllocationSize(module.getDataLayout()) : std::nullopt;
        bytes += size ? size->getFixedValue() + 64 : 32;
    }
    return llvm::alignTo(bytes, 4096);
}

/// OpenCL kernels can ask for a size of sub-group.
std::optional<unsigned> required_lanes(const Unit& unit) {
    std::set<unsigned> sizes;
    for (const Entry& entry : unit.entries) {
        const llvm::MDNode* const size =
            unit.module->getFunction(entry.symbol)->getMetadata("intel_reqd_sub_group_size");
        if (size != nullptr) {
            sizes.insert(
                llvm::mdconst::extract<llvm::ConstantInt>(size->getOperand(0))->getZExtValue());
        }
    }
    if (sizes.size() > 1 ||
        (!sizes.empty() && (*sizes.begin() > 64 || !std::has_single_bit(*sizes.begin())))) {
        throw Error(ErrorCode::unsupported,
                    "its kernels must ask for one size of sub-group, a power of two up to 64");
    }
    return sizes.empty() ? std::nullopt : std::optional(*sizes.begin());
}

void require_valid(const llvm::Module& module) {
    std::string faults;
    llvm::raw_string_ostream stream(faults);
    if (llvm::verifyModule(module, &stream)) {
        throw Error(ErrorCode::unsupported,
                    "the engine made invalid code of it (" + faults.substr(0, 300) + ")");
    }
}

bool starts_threads(const llvm::Module& module) {
    return calls(module, "pthread_create") ||
           calls(module, "_ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_"
                         "StateESt14default_deleteIS1_EEPFvvE");
}

/// A run in double-double takes the contents of variables from this build, so it must find them.
std::string keep_for_pairs(llvm::Module& module) {
    for (llvm::GlobalVariable& variable : module.globals()) {
        if (variable.hasLocalLinkage()) {
            variable.setName("ulpbench.variable");
            variable.setLinkage(llvm::GlobalValue::ExternalLinkage);
        }
    }
    std::string bitcode;
    llvm::raw_string_ostream stream(bitcode);
    llvm::WriteBitcodeToFile(module, stream);
    return bitcode;
}

void watch_simplified(llvm::Module& module, SiteTable& sites, KernelMonitor& monitor,
                      const Settings& settings) {
    if (settings.watch == Watch::decisions) {
        watch_decisions(module, sites, monitor.arithmetic, settings.arithmetic == Arithmetic::wide);
        return;
    }
    watch_variables(module, sites, monitor.memory);
    watch_memory(module, sites, monitor.memory);
    if (settings.watch == Watch::everything) {
        watch_results(module, sites, monitor.arithmetic);
    }
}

} // namespace

void precompile_kernel(const BuildRequest& request, const Target& target) {
    llvm::LLVMContext context;
    kernel_unit(context, request, target);
}

CompiledKernel::CompiledKernel(const BuildRequest& request, const Settings& settings) {
    const Dialect dialect = request.language->dialect();
    const bool is_host_code = request.language->traits().is_host_code;
    auto llvm_context = std::make_unique<llvm::LLVMContext>();
    Unit unit = kernel_unit(*llvm_context, request, settings.target);
    llvm::Module& module = *unit.module;
    context.warp_size = required_lanes(unit).value_or(settings.target.warp_size);
    context.barriers_excuse_ended = dialect != Dialect::opencl && dialect != Dialect::spirv;

    if (settings.watch != Watch::nothing) {
        context.monitor = &monitor.emplace(context, dialect);
    }
    const bool finds_faults = monitor && settings.watch != Watch::decisions;
    if (finds_faults) {
        watch_integers(module, request.files);
    }

    move_to_host(module);
    if (!is_host_code) {
        wrap_entries(unit);
    }
    hide_all_but_entries(unit);
    drop_unused(module);
    if (!is_host_code) {
        local_arrays = place_local_variables(module, monitor ? local_memory_gap : 0);
    }
    link_builtins(unit, dialect, settings.target);
    gather_initialisers(module);
    hide_all_but_entries(unit);
    drop_unused(module);

    if (monitor && starts_threads(module)) {
        throw Error(ErrorCode::unsupported, "it starts threads of its own");
    }
    if (!is_host_code || monitor) {
        define_integer_edges(module);
    }
    if (finds_faults) {
        mark_atomics(module);
    }
    // Threads that host code starts need their atomics.
    has_atomics = !starts_threads(module) && lower_atomics(module);
    expand_vector_intrinsics(module);
    lower_to_operations(module);
    settle_outside_calls(module, settings);
    if (finds_faults) {
        watch_temporaries(module, request.files);
        mark_variables(module, request.files, context.monitor->memory);
    }
    copy_arguments_openly(module);
    simplify(module, !is_host_code, settings.arithmetic != Arithmetic::traced);
    if (!is_host_code) {
        add_lockstep(module);
    }

    SiteTable sites(context, request.files);
    context.sites.emplace_back();
    number_primitives(module, sites);
    if (monitor) {
        watch_simplified(module, sites, *monitor, settings);
    }
    synchronises_grid = calls(module, "ulpbench_grid_barrier");
    items_wait = synchronises_grid || calls(module, "ulpbench_barrier") ||
                 calls(module, "ulpbench_counted_barrier") || calls(module, "ulpbench_meet") ||
                 calls(module, "ulpbench_yield");
    if (settings.arithmetic == Arithmetic::traced) {
        context.tracer = &tracer.emplace(context);
    }
    if (settings.arithmetic != Arithmetic::written) {
        context.shadow.emplace(
            shadow_scale(std::min(settings.smallest_float_bytes, smallest_float_bytes(module))));
    }
    if (settings.arithmetic == Arithmetic::wide && !monitor && !has_atomics &&
        may_suit_pairs(module)) {
        for_pairs = keep_for_pairs(module);
    }
    const BlockCosts costs = block_costs(module);
    context.shadow
        ? choose_wide_arithmetic(module, sites)
        : choose_written_arithmetic(module, settings.watch == Watch::memory_and_integers);
    count_cost(module, costs);
    llvm::StripDebugInfo(module);
    require_valid(module);
    tidy_up(module);
    context.stack_bytes = stack_bytes(module, is_host_code);

    std::map<std::string, std::size_t> sizes;
    for (const auto& [name, symbol] : unit.variables) {
        if (const llvm::GlobalVariable* const variable = module.getNamedGlobal(symbol)) {
            sizes[name] = module.getDataLayout().getTypeAllocSize(variable->getValueType());
        }
    }
    log = unit.log;
    code = std::make_unique<MachineCode>(std::move(unit.module), std::move(llvm_context));
    initialise = reinterpret_cast<void (*)()>(code->find(initialiser_symbol));
    for (const engine::Entry& entry : unit.entries) {
        entries.push_back({reinterpret_cast<decltype(Entry::call)>(code->find(entry.symbol)),
                           dialect == Dialect::spirv
                               ? build_shader(request, entries.size(), false).parameters()
                               : entry.parameters,
                           entry.symbol});
    }
    for (const auto& [name, bytes] : sizes) {
        variables[name] = {static_cast<std::byte*>(code->find(unit.variables[name])), bytes};
    }
}

} // namespace ulpbench::engine
