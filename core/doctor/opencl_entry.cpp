#include "core/doctor/opencl_entry.h"

#include "core/base/text.h"
#include "core/doctor/advice.h"

#include <fmt/format.h>

namespace ulpbench::doctor {
namespace {

/// Shows the bytes that an editor hides.
std::string escaped(const std::string& bytes) {
    std::string text;
    for (const unsigned char byte : bytes.substr(0, 200)) {
        text += byte == '\n'                ? "\\n"
                : byte == '\r'              ? "\\r"
                : byte < 32 || byte >= 0x7F ? fmt::format("\\x{:02X}", byte)
                                            : std::string(1, static_cast<char>(byte));
    }
    return text;
}

/// Loaders take the whole file as the library's name, less one final line feed.
std::string flaw_of(const IcdEntry& entry) {
    if (!entry.is_file || (!entry.library.empty() &&
                           (entry.bytes == entry.library || entry.bytes == entry.library + "\n"))) {
        return {};
    }
    return !entry.failure.empty()                        ? "cannot be read"
           : entry.library.empty()                       ? "is empty"
           : entry.bytes.starts_with("\xEF\xBB\xBF")     ? "begins with a byte-order mark"
           : entry.bytes.find('\r') != std::string::npos ? "has a carriage return"
           : trimmed(entry.bytes) == entry.library       ? "has blanks around the library's name"
                                                         : "has more than one line";
}

class EntryCheck {
public:
    EntryCheck(const Examination& examination, const IcdEntry& entry)
        : examination_(examination), entry_(entry),
          name_(Path(entry.is_file ? entry.origin : entry.library).filename()) {}

    Check run(const Discovery& discovery) const {
        if (const std::string flaw = flaw_of(entry_); !flaw.empty()) {
            return malformed(flaw);
        }
        const Driver driver{Backend::opencl, entry_.library};
        const auto problem = std::ranges::find(discovery.problems, driver, &DriverProblem::driver);
        if (problem != discovery.problems.end()) {
            return diagnose(*problem);
        }
        Lines devices;
        for (const DeviceInfo& device : discovery.devices) {
            if (device.driver == driver) {
                devices.push_back(fmt::format("{}: {} ({} {})", device.id, device.name,
                                              device.platform, device.driver_version));
            }
        }
        if (devices.empty()) {
            return outcome(Health::ok, {}, "is a second name of an earlier driver.", {});
        }
        return outcome(Health::ok, {}, "gives " + format_count(devices.size(), "device") + ".",
                       devices);
    }

private:
    Check outcome(Health status, Cause cause, const std::string& predicate, Lines evidence,
                  Fix fix = {}) const {
        if (!entry_.library.empty()) {
            evidence.insert(evidence.begin(), entry_.origin + " names " + entry_.library);
        }
        return {"opencl.driver." + name_, status,        cause, name_ + " " + predicate,
                std::move(evidence),      std::move(fix)};
    }

    Fix disable(const std::string& advice) const {
        if (!entry_.is_file) {
            return {fmt::format("{}, or take it out of {}.", advice, entry_.origin)};
        }
        return {advice + ", or disable the entry.",
                {with_rights(examination_.system, entry_.origin,
                             fmt::format("mv {} {}", shell_word(entry_.origin),
                                         shell_word(entry_.origin + ".disabled")))}};
    }

    Check malformed(const std::string& flaw) const {
        const std::string evidence =
            entry_.failure.empty()
                ? fmt::format("{} holds \"{}\"", entry_.origin, escaped(entry_.bytes))
                : entry_.origin + ": " + entry_.failure;
        if (entry_.library.empty()) {
            return outcome(Health::failed, Cause::icd_malformed, flaw + ".", {evidence},
                           disable("Install its driver again"));
        }
        return outcome(Health::failed, Cause::icd_malformed,
                       flaw + ". Ulpbench reads past that, but other programs miss this driver.",
                       {evidence},
                       {"Rewrite the entry.",
                        {register_command(examination_.system, entry_.origin, entry_.library)}});
    }

    Check diagnose(const DriverProblem& problem) const {
        const std::string others = " The other drivers go on working.";
        switch (problem.kind) {
        case DriverProblem::Kind::crashed:
            return outcome(Health::failed, Cause::icd_crashed,
                           "crashes when it is loaded alone." + others, {problem.message},
                           disable("Update the driver"));
        case DriverProblem::Kind::hung:
            return outcome(Health::failed, Cause::icd_hung,
                           "hangs when it is loaded alone." + others, {problem.message},
                           disable("Update the driver"));
        case DriverProblem::Kind::absent:
            return without_devices(problem);
        default:
            break;
        }
        const Answers library = examination_.probe({"library", entry_.library});
        if (library.loaded()) {
            return outcome(Health::failed, Cause::icd_failed,
                           "loads, but reports an error." + others, {problem.message},
                           disable("Update the driver"));
        }
        // The loader's message begins with the file that it could not open.
        const bool is_itself = library.failure.starts_with(entry_.library) ||
                               library.failure.find("cannot open") == std::string::npos;
        return outcome(Health::failed, Cause::icd_library_missing,
                       is_itself ? "names a library that is missing or cannot be loaded."
                                 : "names a library that needs another, which is missing.",
                       {library.failure},
                       disable(is_itself ? "Install the driver again, correct the name"
                                         : "Install the missing library"));
    }

    /// Mesa's driver for each GPU that is there, and last its software one.
    Lines rusticl_choices() const {
        Lines choices;
        for (const Gpu& gpu : examination_.system.gpus()) {
            const std::string name(
                name_table("nouveau", "radeonsi", "iris").at(static_cast<std::size_t>(gpu.vendor)));
            if (gpu.kernel_driver != "nvidia" && !contains(choices, name)) {
                choices.push_back(name);
            }
        }
        choices.emplace_back("llvmpipe");
        return choices;
    }

    Check without_devices(const DriverProblem& problem) const {
        const bool is_rusticl = lower_case(entry_.library).find("rusticl") != std::string::npos;
        for (const std::string& choice : is_rusticl ? rusticl_choices() : Lines()) {
            const Environment enabled{{"RUSTICL_ENABLE", choice}};
            if (const Lines devices = examination_.opencl_devices(entry_.library, enabled);
                !devices.empty()) {
                return outcome(
                    Health::warning, Cause::rusticl_disabled,
                    "has a device that is switched off, as Rusticl's are by default.",
                    {problem.message, "RUSTICL_ENABLE=" + choice + " gives " + devices.front()},
                    change_environment(choice == "llvmpipe"
                                           ? "Switch it on if you want it; it runs on the CPU."
                                           : "Switch it on.",
                                       enabled));
            }
        }
        return outcome(Health::absent, {}, "loads, and finds no hardware of its kind.",
                       {problem.message});
    }

    const Examination& examination_;
    const IcdEntry& entry_;
    std::string name_;
};

} // namespace

Check check_icd_entry(const Examination& examination, const IcdEntry& entry,
                      const Discovery& discovery) {
    return EntryCheck(examination, entry).run(discovery);
}

std::string register_command(const System& system, const Path& file, const std::string& library) {
    return fmt::format("echo {} | {}", shell_word(library),
                       with_rights(system, file, "tee " + shell_word(file)));
}

} // namespace ulpbench::doctor
