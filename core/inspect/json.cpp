#include "core/inspect/json.h"

#include <nlohmann/json.hpp>

namespace ulpbench {

Json to_json(const Explanation& explanation) {
    Json points = Json::array();
    for (const Variation& variation : explanation.variations) {
        Json point = {{"variation", variation.name}};
        point.update(to_json(variation.point));
        points.push_back(std::move(point));
    }
    return {{"summary", explanation.sentences}, {"points", points}};
}

Json to_json(const MemoryReport& report) {
    const PointKey& key = report.key;
    Json problems = Json::array();
    for (const Diagnostic& problem : report.problems) {
        problems.push_back(
            {{"file", problem.file}, {"line", problem.line}, {"message", problem.message}});
    }
    return {{"kernel", key.kernel},
            {"device", key.device},
            {"precision", name_of(key.precision)},
            {"params", to_json(key.params)},
            {"tool", report.tool},
            {"summary", report.summary},
            {"problems", problems},
            {"log", report.log}};
}

} // namespace ulpbench
