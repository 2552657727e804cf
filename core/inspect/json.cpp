#include "core/inspect/json.h"

#include "core/analysis/profile_views.h"
#include "core/analysis/trace_views.h"

#include <nlohmann/json.hpp>

namespace ulpbench {
namespace {

Json texts_of(const std::vector<Sentence>& sentences) {
    Json texts = Json::array();
    for (const Sentence& sentence : sentences) {
        texts.push_back(sentence.text);
    }
    return texts;
}

/// Which point it is, its verdict, and its main figures.
Json outline_of(const Point& point) {
    Json outline = to_json(point);
    for (const char* key : {"outputs", "build", "time", "trace", "precision_by", "peak"}) {
        outline.erase(key);
    }
    if (const std::optional<double> digits = least_digits(point)) {
        outline["digits"] = *digits;
    }
    if (point.time) {
        outline["median_s"] = point.time->median_s;
    }
    return outline;
}

} // namespace

Json trace_json(const Run& run) {
    const Point& point = run.points.at(0);
    Json json = outline_of(point);
    json["summary"] = texts_of(describe_trace(point));
    if (point.trace) {
        Json trace = to_json(point).at("trace");
        trace["emulated_digits"] = trace.at("digits");
        if (!point.outputs.empty()) {
            trace.erase("digits");
        }
        json["run"] = run.id;
        json.update(trace);
    }
    return json;
}

Json profile_json(const Run& run) {
    const Point& point = run.points.at(0);
    Json json = outline_of(point);
    json["summary"] = texts_of(describe_profile(point));
    json.update({{"energy_j", json.value("energy_j", Json())},
                 {"counters", Json::object()},
                 {"occupancy", nullptr},
                 {"lines", Json::array()}});
    if (point.profile) {
        json["run"] = run.id;
        json.update(Json(json.at("profile")));
        json.erase("profile");
        if (const EntryProfile* const main = point.profile->main_entry()) {
            const Json entry = json.at("entries").at(main - point.profile->entries.data());
            json.update({{"counters", entry.at("counters")}, {"occupancy", entry.at("occupancy")}});
        }
    }
    return json;
}

Json to_json(const Mending& mending) {
    Json candidates = Json::array();
    for (const MendCandidate& candidate : mending.candidates) {
        Json json = {{"description", candidate.change.description}, {"diff", candidate.diff}};
        json.update(outline_of(candidate.point));
        if (candidate.fresh) {
            json["fresh"] = outline_of(*candidate.fresh);
            json["status"] = name_of(candidate.fresh->status);
        }
        candidates.push_back(std::move(json));
    }
    return {{"summary", texts_of(mending.sentences)},
            {"reached", mending.has_reached()},
            {"original", outline_of(mending.original)},
            {"candidates", candidates},
            {"best", mending.best ? Json(*mending.best) : Json()}};
}

Json to_json(const Hunt& hunt) {
    Json worst = {{"description", hunt.worst.description}};
    worst.update(outline_of(hunt.worst.point));
    return {{"summary", texts_of(hunt.sentences)}, {"tried", hunt.tried}, {"worst", worst}};
}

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
