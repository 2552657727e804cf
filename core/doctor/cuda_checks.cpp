// From the card to a driver that answers.
#include "core/base/paths.h"
#include "core/base/text.h"
#include "core/doctor/advice.h"
#include "core/doctor/areas.h"

#include <fmt/format.h>

namespace ulpbench::doctor {
namespace {

/// What cuInit returns.
constexpr std::string_view stub_library = "34";
constexpr std::string_view no_device = "100";
constexpr std::array version_mismatch{"803", "804"};
constexpr std::string_view unknown_error = "999";

bool works(const Answers& driver) {
    return driver.failure.empty() && !driver.all("device").empty();
}

/// Finds the first broken link behind a driver that gave no device.
class CudaDiagnosis {
public:
    CudaDiagnosis(const Examination& examination, const std::vector<Gpu>& cards,
                  const Answers& driver)
        : examination_(examination), system_(examination.system), cards_(cards), driver_(driver),
          result_(driver.first("result")) {}

    /// Nothing if there is no GPU, and nothing wrong either.
    std::optional<Check> run() const {
        if (auto check = wrong_kernel_driver()) {
            return check;
        }
        if (result_ == stub_library) {
            return stub();
        }
        if (system_.is_wsl() && driver_.loaded() &&
            driver_.first("path").find("/usr/lib/wsl/") == std::string::npos) {
            return foreign_under_wsl();
        }
        if (auto check = check_permission(system_, "cuda.driver", cuda_device_nodes())) {
            return check;
        }
        if (!driver_.loaded()) {
            return cards_.empty() ? std::nullopt : std::optional(missing_driver());
        }
        if (contains(version_mismatch, result_) || versions_differ()) {
            return mismatch();
        }
        if (result_ == no_device || (result_ == "0" && driver_.failure.empty())) {
            return sees_no_gpu();
        }
        if (result_ == unknown_error) {
            return failed(Cause::cuda_uvm,
                          "The driver fails with an unknown error. After a suspend the module "
                          "nvidia_uvm is the likely cause, though not a certain one.",
                          {"Close the programs that use the GPU and reload the module, or reboot.",
                           {"sudo modprobe -r nvidia_uvm", "sudo modprobe nvidia_uvm"}});
        }
        return failed(Cause::cuda_failed, "NVIDIA's driver loads, but does not start.",
                      {"Look for its reason in the kernel's log. Reboot, and if that does not "
                       "help, install the driver again.",
                       {"sudo dmesg | grep -i nvrm"}});
    }

private:
    Check failed(Cause cause, const std::string& summary, Fix fix, Lines evidence = {}) const {
        if (driver_.loaded()) {
            evidence.push_back("libcuda.so.1 is " + driver_.first("path"));
        }
        evidence.push_back(driver_.failure.empty() ? "cuInit returns " + result_ : driver_.failure);
        return {"cuda.driver", Health::failed, cause, summary, std::move(evidence), std::move(fix)};
    }

    std::optional<Check> wrong_kernel_driver() const {
        const auto is_free_driver = [](const Gpu& card) {
            return card.kernel_driver == "nouveau" || card.kernel_driver.starts_with("nova") ||
                   card.kernel_driver == "NovaCore";
        };
        if (cards_.empty() || !std::ranges::all_of(cards_, is_free_driver)) {
            return std::nullopt;
        }
        const std::string module =
            cards_.front().kernel_driver == "nouveau" ? "nouveau" : "nova_core";
        Fix fix = driver_.loaded() ? Fix() : install(system_, Package::nvidia_driver);
        fix.advice = trimmed(fmt::format(
            "{} Blacklist {}, rebuild the initial RAM disk, and reboot.", fix.advice, module));
        fix.commands.push_back(fmt::format(
            "echo 'blacklist {0}' | sudo tee /etc/modprobe.d/blacklist-{0}.conf", module));
        return failed(Cause::nouveau, "The card is bound to " + module + ", which has no CUDA.",
                      fix, {cards_.front().describe()});
    }

    /// The library path without the folder that the driver's library came from, if that helps.
    std::optional<Environment> better_library_path() const {
        const Path folder = Path(driver_.first("path")).parent_path();
        Lines kept = split(system_.variable("LD_LIBRARY_PATH").value_or(""), ':');
        const auto removed = std::erase_if(kept, [&](const std::string& entry) {
            std::error_code none;
            return std::filesystem::equivalent(entry, folder, none);
        });
        Environment changes{{"LD_LIBRARY_PATH", std::nullopt}};
        if (!kept.empty()) {
            changes["LD_LIBRARY_PATH"] = fmt::format("{}", fmt::join(kept, ":"));
        }
        return removed > 0 && works(examination_.probe({"cuda"}, changes)) ? std::optional(changes)
                                                                           : std::nullopt;
    }

    /// Taking the library's folder off the path, or else `otherwise`.
    Fix without_this_library(Fix otherwise) const {
        const auto changes = better_library_path();
        return changes ? change_environment("Take its folder off the library path.", *changes)
                       : std::move(otherwise);
    }

    Check stub() const {
        return failed(
            Cause::cuda_stub,
            "The libcuda.so.1 that loads is the Toolkit's link stub, not a driver.",
            without_this_library({fmt::format(
                "Take {} off the library path: LD_LIBRARY_PATH, or a file in /etc/ld.so.conf.d. {}",
                Path(driver_.first("path")).parent_path().string(),
                cards_.empty() ? "No NVIDIA GPU was found here either."
                               : "CUDA then needs NVIDIA's real driver.")}));
    }

    Check foreign_under_wsl() const {
        return failed(Cause::wsl_driver,
                      "A Linux driver's libcuda shadows the one that WSL takes from Windows.",
                      without_this_library({"Remove NVIDIA's Linux driver, and keep only the "
                                            "Toolkit; the driver is installed in Windows. WSL has "
                                            "CUDA, but no NVIDIA OpenCL."}));
    }

    Check missing_driver() const {
        if (cards_.front().kernel_driver == "nvidia") {
            return failed(Cause::no_cuda_driver,
                          "NVIDIA's kernel module runs, but its library libcuda.so.1 is missing.",
                          {"In a container, start it with the GPU (docker --gpus all, apptainer "
                           "--nv). Otherwise install the rest of NVIDIA's driver.",
                           install(system_, Package::nvidia_driver).commands});
        }
        return failed(
            Cause::no_cuda_driver,
            "There is an NVIDIA GPU, but not its driver. The Toolkit does not include it.",
            install(system_, Package::nvidia_driver));
    }

    /// From the name of the real file, libcuda.so.580.95.05.
    std::string library_version() const {
        const std::string lead = "libcuda.so.";
        const std::string file = Path(driver_.first("file")).filename();
        return file.starts_with(lead) && file.size() > lead.size() + 3 ? file.substr(lead.size())
                                                                       : "";
    }

    bool versions_differ() const {
        return result_ != no_device && !system_.nvidia_module_version().empty() &&
               !library_version().empty() && system_.nvidia_module_version() != library_version();
    }

    Check mismatch() const {
        const auto known = [](const std::string& text) { return text.empty() ? "unknown" : text; };
        return failed(
            Cause::cuda_version_mismatch,
            "NVIDIA's kernel module and its library are of different versions.",
            without_this_library({"Reboot, which loads the updated module. If that does "
                                  "not help, install the driver's packages again."}),
            {fmt::format("the module is {}, and the library {}",
                         known(system_.nvidia_module_version()), known(library_version()))});
    }

    std::optional<Check> sees_no_gpu() const {
        const auto visible = system_.variable("CUDA_VISIBLE_DEVICES");
        const Environment unset{{"CUDA_VISIBLE_DEVICES", std::nullopt}};
        const Lines hidden = visible ? examination_.probe({"cuda"}, unset).all("device") : Lines();
        Lines evidence{visible ? "CUDA_VISIBLE_DEVICES is '" + *visible + "'"
                               : "CUDA_VISIBLE_DEVICES is not set"};
        if (system_.variable("SLURM_JOB_ID") && !(cards_.empty() && hidden.empty())) {
            return failed(Cause::cuda_hidden, "This Slurm job was given no GPU.",
                          {"Ask for one.", {"srun --gpus=1 ulpbench-cli doctor"}}, evidence);
        }
        if (!hidden.empty()) {
            evidence.push_back("without it the driver sees " + hidden.front());
            return failed(Cause::cuda_hidden, "CUDA_VISIBLE_DEVICES hides every GPU.",
                          change_environment("Unset it, or set it to a GPU's number.", unset),
                          evidence);
        }
        if (cards_.empty()) {
            return std::nullopt;
        }
        return failed(Cause::no_cuda_driver,
                      "NVIDIA's library is there, but its kernel module does not serve the card.",
                      {"Load the module. If it is refused, Secure Boot may want it signed, or it "
                       "was not built for this kernel. A container must be started with the GPU.",
                       {"sudo modprobe nvidia"}},
                      {cards_.front().describe()});
    }

    const Examination& examination_;
    const System& system_;
    const std::vector<Gpu>& cards_;
    const Answers& driver_;
    std::string result_;
};

Check describe_cards(const System& system, const std::vector<Gpu>& cards) {
    if (cards.empty()) {
        Check check{"cuda.gpu",
                    Health::absent,
                    Cause::no_nvidia_gpu,
                    "No NVIDIA GPU was found, so CUDA kernels do not run here.",
                    {"no display controller of vendor 10de is on the PCI bus"}};
        if (system.is_wsl()) {
            check.evidence.emplace_back("WSL shows a GPU only once Windows has NVIDIA's driver");
        }
        return check;
    }
    Check check{"cuda.gpu", Health::ok, {}, format_count(cards.size(), "NVIDIA GPU") + " found."};
    std::ranges::transform(cards, std::back_inserter(check.evidence), &Gpu::describe);
    return check;
}

/// The probe asks less of the driver than a worker does.
Check working_driver(const Answers& driver, const Discovery& discovery) {
    const auto problem =
        std::ranges::find(discovery.problems, Driver{Backend::cuda}, &DriverProblem::driver);
    if (problem != discovery.problems.end()) {
        return {"cuda.driver",
                Health::failed,
                Cause::cuda_failed,
                "NVIDIA's driver starts, but a worker cannot use it.",
                {driver.first("file"), problem->message},
                {"Update the driver."}};
    }
    Lines evidence = driver.all("device");
    const std::string summary =
        "NVIDIA's driver sees " + format_count(evidence.size(), "GPU") + ".";
    evidence.push_back(driver.first("file"));
    return {"cuda.driver", Health::ok, {}, summary, evidence};
}

Check built_without_cuda(const System& system, const Path& module, bool has_gpu) {
    Fix fix = install(system, Package::cuda_toolkit);
    fix.advice += " Then build Ulpbench again.";
    fix.commands.emplace_back("packaging/bootstrap.sh build");
    return {"cuda.module",
            has_gpu ? Health::failed : Health::absent,
            Cause::built_without_cuda,
            "The CUDA Toolkit was missing when Ulpbench was built, so it has no CUDA back end.",
            {module.string() + " is not there"},
            has_gpu ? fix : Fix()};
}

} // namespace

Checks check_cuda(const Examination& examination, const FutureDiscovery& discovery) {
    const System& system = examination.system;
    std::vector<Gpu> cards = system.gpus();
    std::erase_if(cards, [](const Gpu& gpu) { return gpu.vendor != GpuVendor::nvidia; });
    const Answers driver = examination.probe({"cuda"});
    const Path module = system.modules.empty() ? module_path("cuda") : system.modules / "cuda.so";
    const bool has_module = std::filesystem::exists(module);

    Checks checks;
    if (works(driver)) {
        const Checks toolkit = check_cuda_toolkit(examination, driver);
        checks.push_back(working_driver(driver, has_module ? discovery.get() : Discovery()));
        checks.insert(checks.end(), toolkit.begin(), toolkit.end());
    } else if (auto broken = CudaDiagnosis(examination, cards, driver).run()) {
        checks.push_back(std::move(*broken));
    }
    // A sandbox or WSL can have a GPU that its PCI bus does not show.
    const bool has_gpu = !cards.empty() || works(driver) ||
                         (!checks.empty() && checks[0].cause == Cause::cuda_hidden);
    if (!cards.empty() || !has_gpu) {
        checks.insert(checks.begin(), describe_cards(system, cards));
    }
    if (!has_module) {
        checks.push_back(built_without_cuda(system, module, has_gpu));
    }
    return checks;
}

} // namespace ulpbench::doctor
