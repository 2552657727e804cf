#include "core/backends/host/host_code.h"

#include "core/backends/host/host_compiler.h"
#include "core/backends/support.h"
#include "core/base/cache.h"
#include "core/base/hash.h"
#include "core/base/instructions.h"
#include "core/base/machine.h"
#include "core/base/paths.h"
#include "core/base/process.h"
#include "core/base/text.h"
#include "resources/preludes/host_entries.h"

#include <fmt/format.h>

#include <cfenv>
#include <mutex>

namespace ulpbench {
namespace {

constexpr std::size_t host_cache_bytes = std::size_t{512} << 20;

std::string with_entry_table(const HostBuild& build, const std::vector<std::string>& entries) {
    std::string prelude = read_text(shared_folder("preludes") / "host_entries.h");
    const std::string once = "#pragma once";
    prelude.erase(prelude.find(once), once.size());
    // The prelude comes first, where the user's macros cannot reach it.
    std::string text = fmt::format("#line 1 \"host_entries.h\"\n{}\n{}\n#line 1 \"entry\"\n"
                                   "extern \"C\" [[gnu::visibility(\"default\")]] void "
                                   "ulpbench_entries(::ulpbench::HostFunction* ulpbench_table) {{",
                                   prelude, build.text);
    for (const std::string& entry : entries) {
        text += fmt::format(" *ulpbench_table++ = ::ulpbench::host_entry<&{}>();", entry);
    }
    return text + " }\n";
}

Parameter from_description(const HostParameter& described) {
    const std::string_view function = described.type;
    const std::string_view lead = "Type = ";
    std::string type(function.substr(function.find(lead) + lead.size()));
    type.pop_back();
    if (described.is_pointer != 0 && type.ends_with('*')) {
        type.pop_back();
    }
    return {described.is_pointer != 0 ? Parameter::Kind::pointer : Parameter::Kind::value,
            std::string(trimmed(type)),
            described.element < 0 ? std::nullopt
                                  : std::optional(static_cast<ElementType>(described.element)),
            described.bytes};
}

} // namespace

std::string compiler_version(const std::string& compiler) {
    static std::mutex mutex;
    static std::map<std::string, std::string> known;
    const std::scoped_lock lock(mutex);
    if (!known.contains(compiler)) {
        if (!find_program(compiler)) {
            throw Error(ErrorCode::unsupported, compiler + " is not installed, or not on the PATH");
        }
        const std::string output = run_process({{compiler, "--version"}}, Seconds(30)).output;
        known[compiler] = output.substr(0, output.find('\n'));
    }
    return known[compiler];
}

HostBuild kernel_build(const BuildRequest& request, const std::vector<std::string>& flags) {
    HostBuild build{
        .text = request.text, .flags = {"-O3", native_processor_flag}, .files = request.files};
    build.flags.insert(build.flags.end(), flags.begin(), flags.end());
    build.flags.insert(build.flags.end(), request.options.begin(), request.options.end());
    apply_switch(build.flags, request.switches.fused_multiply_add, "-ffp-contract=fast",
                 "-ffp-contract=off");
    apply_switch(build.flags, request.switches.fast_math, "-ffast-math", "", {"-Ofast"});
    return build;
}

HostCode::HostCode(const HostBuild& build, const std::vector<std::string>& entries)
    : files_(build.files), entries_(entries.size()) {
    report_ = build_report(find_or_compile(build, with_entry_table(build, entries)), build.files);
    report_.options = fmt::format("{}", fmt::join(build.flags, " "));
}

/// An entry of the cache has the inputs, the hash that names the object's file, and the log.
std::string HostCode::find_or_compile(const HostBuild& build, const std::string& text) {
    const std::string key = Hasher()
                                .add(compiler_version(build.compiler))
                                .add(processor_name() + processor_features())
                                .add(fmt::format("{}", fmt::join(build.flags, "\n")))
                                .add(search_path_settings())
                                .add(text)
                                .hex();
    const Cache cache("host", host_cache_bytes);
    if (const std::optional<std::string> entry = cache.find(key)) {
        std::string_view rest = *entry;
        inputs_ = InputFiles::take(rest);
        const auto object = cache.find_file(std::string(rest.substr(0, hash_digits)));
        if (object && inputs_.are_current()) {
            object_ = *object;
            return std::string(rest.substr(hash_digits));
        }
    }
    HostOutput output = run_host_compiler(build, text, "-shared");
    if (build.edit_object != nullptr) {
        build.edit_object(output.bytes);
    }
    inputs_ = std::move(output.inputs);
    object_ = cache.store_file(output.bytes);
    cache.try_store(key, {inputs_.bytes(), object_.filename().string(), output.log});
    return std::move(output.log);
}

const HostEntry& HostCode::entry(std::size_t index) const {
    load();
    return entries_.at(index);
}

const SharedLibrary& HostCode::library() const {
    load();
    return *library_;
}

void HostCode::load() const {
    const std::scoped_lock lock(loading_);
    if (library_) {
        return;
    }
    // Loading code linked with -ffast-math switches on flush-to-zero for the whole thread.
    std::fenv_t environment;
    std::fegetenv(&environment);
    try {
        library_.emplace(std::vector{object_.string()});
    } catch (const Error& failure) {
        const std::string reason = failure.what();
        throw BuildError("error: the kernel does not link: " +
                             demangled(reason.substr(reason.rfind(' ') + 1)) + " (" + reason + ")",
                         files_);
    }
    std::fesetenv(&environment);
    std::vector<HostFunction> functions(entries_.size());
    library_->get<void(HostFunction*)>("ulpbench_entries")(functions.data());
    for (const HostFunction& function : functions) {
        HostEntry& entry = entries_[&function - functions.data()];
        entry.invoke = function.invoke;
        std::transform(function.parameters, function.parameters + function.count,
                       std::back_inserter(entry.parameters), from_description);
    }
}

std::string host_assembly(const HostBuild& build, const std::vector<std::string>& entries) {
    HostBuild listing = build;
    listing.flags.insert(listing.flags.end(),
                         {assembly_syntax_flag, "-fno-asynchronous-unwind-tables", "-g1"});
    // Taking each entry's address instantiates it, without the code that calls it.
    std::string text = build.text;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        text += fmt::format("\nauto* ulpbench_entry_{} = &{};", index, entries[index]);
    }
    return run_host_compiler(listing, text, "-S").bytes;
}

} // namespace ulpbench
