#include "core/report/t4.h"

#include "core/analysis/labels.h"
#include "core/results/json.h"

#include <nlohmann/json.hpp>

namespace ulpbench {
namespace {

const char* t4_invalidity(Status status) {
    switch (status) {
    case Status::ok:
    case Status::unchecked:
        return "correct";
    case Status::inaccurate:
    case Status::wrong:
        return "correctness";
    case Status::build_error:
        return "compile";
    case Status::timeout:
        return "timeout";
    case Status::crashed:
        return "runtime";
    default:
        return "constraints";
    }
}

Json t4_result(const Candidate& candidate, Json configuration) {
    configuration.update(to_json(candidate.values));
    Json runtimes = Json::array();
    Json measurements = Json::array();
    const auto measured = [&](const char* name, std::optional<double> value, double scale,
                              const char* unit) {
        if (value) {
            measurements.push_back(
                {{"name", name}, {"value", json_number(*value * scale)}, {"unit", unit}});
        }
    };
    for (const auto seconds : {candidate.median_s, candidate.final_s}) {
        if (seconds) {
            runtimes.push_back(*seconds * 1e3);
        }
    }
    measured("time", candidate.best_known_s(), 1e3, "ms");
    measured("digits", candidate.digits, 1, "");
    measured("scaled_error", candidate.scaled, 1, "");
    return {{"configuration", configuration},
            {"times", {{"compilation_time", candidate.build_s * 1e3}, {"runtimes", runtimes}}},
            {"invalidity", t4_invalidity(candidate.status)},
            {"correctness", candidate.status == Status::ok ? 1 : 0},
            {"measurements", measurements},
            {"objectives", Json::array({"time"})}};
}

} // namespace

std::string t4_json(const std::vector<Run>& runs) {
    Json results = Json::array();
    for (const Run& run : runs) {
        for (const TuningSearch& search : run.searches) {
            Json shared = Json::object();
            if (runs.size() > 1 || run.searches.size() > 1) {
                shared = {{"kernel", search.key.kernel},
                          {"device", device_label(run, search.key.device)},
                          {"precision", name_of(search.key.precision)}};
                shared.update(to_json(search.key.params));
            }
            for (const Candidate& candidate : search.candidates) {
                results.push_back(t4_result(candidate, shared));
            }
        }
    }
    if (results.empty()) {
        throw Error(ErrorCode::usage,
                    "a .t4.json file holds tuning results; export a run that 'tune' made");
    }
    return json_text({{"schema_version", "1.0.0"},
                      {"metadata", {{"timeunit", "milliseconds"}}},
                      {"results", results}});
}

} // namespace ulpbench
