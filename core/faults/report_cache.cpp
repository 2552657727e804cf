#include "core/faults/report_cache.h"

#include "core/base/hash.h"

#include <iomanip>
#include <sstream>

namespace ulpbench {
namespace {

constexpr std::uintmax_t report_cache_bytes = std::uintmax_t{64} << 20;

void write_cause(std::ostream& stream, const Cause& cause) {
    const Finding& finding = cause.finding;
    stream << name_of(finding.code) << ' ' << std::quoted(finding.message) << ' '
           << std::quoted(finding.file) << ' ' << finding.line << ' '
           << static_cast<int>(cause.harm) << ' ' << cause.outputs.size();
    for (const std::string& output : cause.outputs) {
        stream << ' ' << std::quoted(output);
    }
    stream << '\n';
}

Cause read_cause(std::istream& stream, FindingCode code) {
    Cause cause{{code}};
    Finding& finding = cause.finding;
    int harm = 0;
    std::size_t outputs = 0;
    stream >> std::quoted(finding.message) >> std::quoted(finding.file) >> finding.line >> harm >>
        outputs;
    cause.harm = static_cast<Harm>(harm);
    while (cause.outputs.size() < outputs) {
        stream >> std::quoted(cause.outputs.emplace_back());
    }
    return cause;
}

/// A report also holds the names of the data.
std::string report_key(const Problem& problem, const Emulation& emulation,
                       const std::string& search) {
    Hasher hasher;
    hasher.add(emulation_key(problem, emulation)).add(search);
    for (const BufferPlan& buffer : emulation.call.buffers) {
        hasher.add(buffer.data->name);
        for (const Member& member : buffer.members) {
            hasher.add(member.data->name);
        }
    }
    return hasher.hex();
}

} // namespace

CachedReport::CachedReport(const Problem& problem, const Emulation& emulation,
                           const std::string& search)
    : cache_("faults", report_cache_bytes), key_(report_key(problem, emulation, search)) {}

std::optional<FaultReport> CachedReport::load() const {
    const std::optional<std::string> text = cache_.find(key_);
    if (!text) {
        return std::nullopt;
    }
    std::istringstream stream(*text);
    FaultReport report;
    Coverage& coverage = report.coverage;
    stream >> coverage.groups_run >> coverage.groups >> coverage.is_whole >>
        coverage.gives_outputs >> coverage.launches_left >> report.has_atomics >>
        report.has_unguarded_write;
    for (std::string name; stream >> name;) {
        const std::optional<FindingCode> code = from_name<FindingCode>(name);
        if (!code) {
            return std::nullopt;
        }
        if (*code == FindingCode::faults_unchecked) {
            report.refusal = read_cause(stream, *code).finding;
        } else {
            report.causes.push_back(read_cause(stream, *code));
        }
    }
    return report;
}

void CachedReport::store(const FaultReport& report) const {
    std::ostringstream stream;
    const Coverage& coverage = report.coverage;
    stream << coverage.groups_run << ' ' << coverage.groups << ' ' << coverage.is_whole << ' '
           << coverage.gives_outputs << ' ' << coverage.launches_left << ' ' << report.has_atomics
           << ' ' << report.has_unguarded_write << '\n';
    for (const Cause& cause : report.causes) {
        write_cause(stream, cause);
    }
    if (report.refusal) {
        write_cause(stream, {*report.refusal});
    }
    cache_.try_store(key_, {stream.str()});
}

} // namespace ulpbench
