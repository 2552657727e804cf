#include "core/backends/device.h"

#include "core/base/text.h"
#include "core/source/diagnostics.h"

namespace ulpbench {
namespace {

std::string first_error(const BuildReport& report) {
    const auto found =
        std::ranges::find(report.diagnostics, Severity::error, &Diagnostic::severity);
    if (found != report.diagnostics.end()) {
        return found->describe();
    }
    // A linker's complaint has no place in the source, and comes after the compiler's warnings.
    const std::string_view log = trimmed(report.log);
    const std::string_view last_line = log.substr(log.rfind('\n') + 1);
    return std::string(
        (last_line.find("fatal") != std::string_view::npos ? last_line : log).substr(0, 1000));
}

std::shared_ptr<const BuildReport> failed_report(std::string log, const SourceFiles& files) {
    BuildReport report = build_report(std::move(log), files);
    report.succeeded = false;
    return std::make_shared<const BuildReport>(std::move(report));
}

} // namespace

BuildReport build_report(std::string log, const SourceFiles& files) {
    constexpr std::size_t longest_log = 65536;
    BuildReport report{true, parse_diagnostics(log, files)};
    if (log.size() > longest_log) {
        log.resize(longest_log);
        log += "\n(The rest of the log is left out.)";
    }
    report.log = trimmed(log);
    return report;
}

BuildError::BuildError(std::string log, const SourceFiles& files, const std::string& remark)
    : BuildError(failed_report(std::move(log), files), remark) {}

BuildError::BuildError(std::shared_ptr<const BuildReport> report, const std::string& remark)
    : Error(ErrorCode::build, first_error(*report) + remark), report_(std::move(report)) {}

void Program::set_constant(const std::string& symbol, std::span<const std::byte> /*bytes*/) {
    throw Error(ErrorCode::experiment,
                "'constants' is for CUDA's __constant__ symbols; pass '" + symbol + "' in 'args'");
}

std::unique_ptr<Program> Device::load_ptx(const std::string& /*text*/,
                                          const std::vector<std::string>& /*entries*/) {
    throw Error(ErrorCode::unsupported, info().name + " does not run PTX");
}

std::unique_ptr<Program> Device::library(Routine /*routine*/, Precision /*precision*/) {
    throw Error(ErrorCode::unsupported, info().name + " has no vendor library");
}

std::unique_ptr<Buffer> Memory::allocate_image(const Shape& /*shape*/) {
    throw Error(ErrorCode::unsupported, info().name + " has no images");
}

} // namespace ulpbench
