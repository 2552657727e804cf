#include "core/engine/reading/files_read.h"

#include "core/base/cache.h"
#include "core/base/hash.h"
#include "core/base/machine.h"
#include "core/base/paths.h"
#include "core/engine/front/invocation.h"
#include "core/engine/reading/reading_bytes.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <deque>
#include <mutex>

namespace ulpbench::engine {
namespace {

constexpr std::string_view inputs_purpose = "inputs";
constexpr std::size_t readings_in_memory = 32;
constexpr std::uintmax_t reading_cache_bytes = std::uintmax_t{256} << 20;

class WatchedFiles : public llvm::vfs::ProxyFileSystem {
public:
    explicit WatchedFiles(InputFiles& inputs)
        : ProxyFileSystem(llvm::vfs::getRealFileSystem()), inputs_(inputs) {}

    llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
        inputs_.add(path.str());
        return ProxyFileSystem::status(path);
    }

    llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
    openFileForRead(const llvm::Twine& path) override {
        inputs_.add(path.str());
        return ProxyFileSystem::openFileForRead(path);
    }

private:
    InputFiles& inputs_;
};

Cache reading_cache() {
    return {"readings", reading_cache_bytes};
}

Reading from_disk_or(const std::string& key, const std::function<Reading()>& make) {
    const Cache cache = reading_cache();
    if (const auto bytes = cache.find(key)) {
        if (Reading reading = reading_from(*bytes); reading.inputs.are_current()) {
            return reading;
        }
    }
    Reading reading = make();
    cache.try_store(key, {reading_bytes(reading)});
    return reading;
}

void preprocess(const Compilation& compilation, InputFiles& inputs) {
    clang::IgnoringDiagConsumer unheard;
    // Without one, the build fails on the options alone.
    if (const auto compiler = set_up_clang(compilation.arguments, "ulpbench-source",
                                           compilation.text, unheard, true)) {
        watch_files(*compiler, inputs);
        clang::PreprocessOnlyAction action;
        compiler->ExecuteAction(action);
    }
}

} // namespace

std::string compilation_key(std::string_view purpose, const Compilation& compilation) {
    static const std::string surroundings = [] {
        std::error_code missing;
        const auto built = std::filesystem::last_write_time(module_path("emulator"), missing);
        return std::to_string(built.time_since_epoch().count()) + processor_name() +
               processor_features();
    }();
    Hasher hasher;
    hasher.add(surroundings).add(search_path_settings()).add(purpose);
    for (const std::string& argument : compilation.arguments) {
        hasher.add(argument);
    }
    return hasher.add(compilation.second_try).add(compilation.text).hex();
}

void watch_files(clang::CompilerInstance& compiler, InputFiles& inputs) {
    compiler.createFileManager(llvm::makeIntrusiveRefCnt<WatchedFiles>(inputs));
}

std::shared_ptr<const Reading> kept_reading(std::string_view purpose,
                                            const Compilation& compilation,
                                            const std::function<Reading()>& make) {
    static std::mutex mutex;
    static std::deque<std::pair<std::string, std::shared_ptr<const Reading>>> kept;
    const std::string key = compilation_key(purpose, compilation);
    const std::scoped_lock lock(mutex);
    if (const auto* reading = find_named(kept, key); reading && (*reading)->inputs.are_current()) {
        return *reading;
    }
    std::erase_if(kept, [&](const auto& entry) { return entry.first == key; });
    kept.emplace_back(key, std::make_shared<const Reading>(from_disk_or(key, make)));
    if (kept.size() > readings_in_memory) {
        kept.pop_front();
    }
    return kept.back().second;
}

InputFiles kernel_inputs(const BuildRequest& request, const Target& target) {
    const Compilation compilation = kernel_compilation(request, target);
    const auto list_files = [&] {
        Reading reading;
        preprocess(compilation, reading.inputs);
        return reading;
    };
    return kept_reading(inputs_purpose, compilation, list_files)->inputs;
}

bool has_kernel_inputs(const BuildRequest& request, const Target& target) {
    const std::string key = compilation_key(inputs_purpose, kernel_compilation(request, target));
    return reading_cache().find(key).has_value();
}

} // namespace ulpbench::engine
