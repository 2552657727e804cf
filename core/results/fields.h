// Each result's keys, listed once for the JSON, the store and the pipe.
//
// Released keys are never renamed. `io.detail` is left out of the public JSON, and `io.if_any`
// is left out when it is empty.
#pragma once

#include "core/results/messages.h"

namespace ulpbench {

void fields(auto& io, Driver& driver) {
    io("backend", driver.backend);
    io.if_any("library", driver.library);
}

void fields(auto& io, DeviceInfo& device) {
    io("id", device.id);
    io("name", device.name);
    io("platform", device.platform);
    io("precisions", device.precisions);
    io.if_any("storage_only", device.storage_only);
    fields(io, device.driver);
    io.detail("index", device.index);
    io("kind", device.kind);
    io("driver", device.driver_version);
    io("compiler", device.compiler);
    io("memory_bytes", device.memory_bytes);
    io("max_buffer_bytes", device.max_buffer_bytes);
    io("local_bytes", device.local_bytes);
    io("max_group", device.max_group);
    io("units", device.units);
    io("cuda_arch", device.cuda_arch);
    io("warp_size", device.warp_size);
    io.if_any("unusable", device.unusable);
    io.if_any("details", device.details);
}

void fields(auto& io, EmulatedHardware& emulation) {
    io("warp_size", emulation.warp_size);
    io("cuda_arch", emulation.cuda_arch);
}

void fields(auto& io, DriverProblem& problem) {
    fields(io, problem.driver);
    io("kind", problem.kind);
    io("message", problem.message);
    io.if_any("host", problem.host);
}

void fields(auto& io, Discovery& discovery) {
    io("devices", discovery.devices);
    io("problems", discovery.problems);
}

void fields(auto& io, Finding& finding) {
    io("code", finding.code);
    io("message", finding.message);
    io.if_any("file", finding.file);
    io.if_any("line", finding.line);
}

void fields(auto& io, Diagnostic& diagnostic) {
    io("severity", diagnostic.severity);
    io("file", diagnostic.file);
    io("line", diagnostic.line);
    io("column", diagnostic.column);
    io("message", diagnostic.message);
}

void fields(auto& io, BuildReport& build) {
    io("succeeded", build.succeeded);
    io.if_any("diagnostics", build.diagnostics);
    io.if_any("options", build.options);
    io.if_any("resources", build.resources);
    io.if_any("rewrite", build.rewrite);
    io.detail("log", build.log);
    io.detail("assembly", build.assembly);
}

void fields(auto& io, Limits& limits) {
    io("max_ulp", limits.max_ulp);
    io("rtol", limits.rtol);
    io("atol", limits.atol);
    io("outliers", limits.outliers);
    io("min_digits", limits.min_digits);
    io.if_any("allow_nan", limits.allow_nan);
}

void fields(auto& io, WorstElement& worst) {
    io("index", worst.index);
    io("value", worst.value);
    io("reference", worst.reference);
    io("ulp", worst.ulp);
    io.if_any("inputs", worst.inputs);
    io("f64_value", worst.f64_value);
}

void fields(auto& io, ErrorProfile& profile) {
    io("against", profile.against);
    io("logarithmic", profile.logarithmic);
    io("x", profile.x);
    io("ulp", profile.ulp);
    io("limit_ulp", profile.limit_ulp);
    io.if_any("index", profile.index);
}

void fields(auto& io, HeatMap& map) {
    io("rows", map.rows);
    io("columns", map.columns);
    io("low", map.low);
    io("high", map.high);
    io("cells", map.cells);
    io.require(map.rows <= map.cells.size() && map.columns <= map.cells.size() &&
               map.rows * map.columns == map.cells.size());
}

void fields(auto& io, VersusF64& versus) {
    io("max_abs", versus.max_abs);
    io("scaled", versus.scaled);
    io("digits", versus.digits);
    io.detail("heat_map", versus.heat_map);
}

void fields(auto& io, ErrorMetrics& metrics) {
    io("max_ulp", metrics.max_ulp);
    io("median_ulp", metrics.median_ulp);
    io("p99_ulp", metrics.p99_ulp);
    io("max_abs", metrics.max_abs);
    io("max_rel", metrics.max_rel);
    io("scaled", metrics.scaled);
    io("digits", metrics.digits);
    io("failed", metrics.failed);
    io("worst", metrics.worst);
    io("ulp_histogram", metrics.histogram);
    io.detail("worst_elements", metrics.worst_elements);
    io.detail("profiles", metrics.profiles);
    io.detail("heat_map", metrics.heat_map);
}

void fields(auto& io, OutputErrors& output) {
    io("reference", output.reference);
    io.if_any("reference_kernel", output.reference_kernel);
    io.if_any("reference_arithmetic", output.reference_arithmetic);
    io("independent", output.independent);
    io("type", output.type);
    io("shape", output.shape);
    io("elements", output.elements);
    io("checked", output.checked);
    io.if_any("cross_checked", output.cross_checked);
    io.if_any("witness", output.witness);
    io("unchanged", output.unchanged);
    io.if_any("limits", output.limits);
    if (io.has("max_ulp", output.metrics)) {
        fields(io, *output.metrics);
    }
    bool exact = output.is_exact(); // It follows from the rest, so reading it changes nothing.
    io.if_any("exact", exact);
    io("versus_f64", output.versus_f64);
}

void fields(auto& io, PointKey& key) {
    io("kernel", key.kernel);
    io("device", key.device);
    io("precision", key.precision);
    io("params", key.params);
}

void fields(auto& io, Timing& time) {
    io("timer", time.timer);
    io("median_s", time.median_s);
    io("low_s", time.low_s);
    io("high_s", time.high_s);
    io("samples", time.samples);
    io("build_s", time.build_s);
    io("upload_s", time.upload_s);
    io("first_call_s", time.first_call_s);
    io("download_s", time.download_s);
    io("round_trip_s", time.round_trip_s);
    io.detail("sample_s", time.sample_s);
    io.detail("round_medians", time.round_medians);
    io.detail("yardsticks_s", time.yardsticks_s);
    io.detail("crowding", time.crowding);
    io.detail("graph_launches", time.graph_launches);
}

void fields(auto& io, PeakShare& peak) {
    io("share", peak.share);
    io("bound", peak.bound);
    io("flops_per_s", peak.flops_per_s);
    io("bytes_per_s", peak.bytes_per_s);
}

void fields(auto& io, TraceLine& line) {
    io("file", line.file);
    io("line", line.line);
    io("share", line.share);
    io("digits_alone", line.digits_alone);
    io("bits_cancelled", line.bits_cancelled);
    io.detail("subtracts", line.subtracts);
    io.detail("cancels_in_worst", line.cancels_in_worst);
}

void fields(auto& io, HistoryStep& step) {
    io("file", step.file);
    io("line", step.line);
    io("operation", step.operation);
    io("value", step.value);
    io("true_value", step.true_value);
    io("digits", step.digits);
    io("times", step.times);
}

void fields(auto& io, ElementHistory& history) {
    io("output", history.output);
    io("index", history.index);
    io("steps", history.steps);
}

void fields(auto& io, TimeLine& line) {
    io("file", line.file);
    io("line", line.line);
    io("share", line.share);
}

void fields(auto& io, Occupancy& occupancy) {
    io("possible", occupancy.possible);
    io("achieved", occupancy.achieved);
    io("limit", occupancy.limit);
    io("registers", occupancy.registers);
    io("shared_bytes", occupancy.shared_bytes);
    io("local_bytes", occupancy.local_bytes);
    io("waves", occupancy.waves);
}

void fields(auto& io, EntryProfile& entry) {
    io("name", entry.name);
    io("launches", entry.launches);
    io("share", entry.share);
    io("occupancy", entry.occupancy);
    io("counters", entry.counters);
}

void fields(auto& io, Profile& profile) {
    io("tool", profile.tool);
    io("lines", profile.lines);
    io("entries", profile.entries);
    io("remark", profile.remark);
}

void fields(auto& io, Trace& trace) {
    io("digits", trace.digits);
    io("most_digits", trace.most_digits);
    io("input_digits", trace.input_digits);
    io("same_bits", trace.same_bits);
    io("fuses", trace.fuses);
    io("params", trace.params);
    io("elements", trace.elements);
    io("lines", trace.lines);
    io("element", trace.element);
}

void fields(auto& io, Proposal& proposal) {
    io("description", proposal.description);
    io("action", proposal.action);
    io("files", proposal.files);
    io("kind", proposal.kind);
}

void fields(auto& io, InputCase& found) {
    io("description", found.description);
    io("fills", found.fills);
}

void fields(auto& io, InputSearch& search) {
    io("tried", search.tried);
    io("params", search.params);
    io("breaking", search.breaking);
    io("passing", search.passing);
    io("remarks", search.remarks);
}

void fields(auto& io, ArrayUse& use) {
    io("name", use.name);
    io("bytes", use.bytes);
    io("first_byte", use.first_byte);
    io("end_byte", use.end_byte);
    io("needs_contents", use.needs_contents);
    io("written_bytes", use.written_bytes);
    io("is_written", use.is_written);
}

void fields(auto& io, Accesses& accesses) {
    io("buffers", accesses.buffers);
    io("local", accesses.local);
    io("is_whole", accesses.is_whole);
    io("faults", accesses.faults);
}

void fields(auto& io, ElementBlock& block) {
    io("row", block.row);
    io("column", block.column);
    io("rows", block.rows);
    io("columns", block.columns);
}

void fields(auto& io, DataTile& tile) {
    io("shape", tile.shape);
    io("type", tile.type);
    io("known", tile.known);
    io("block", tile.block);
    io("cell_rows", tile.cell_rows);
    io("cell_columns", tile.cell_columns);
    io("cells", tile.cells);
    io("texts", tile.texts);
    io.require(tile.cells.size() == tile.cell_rows * tile.cell_columns &&
               (tile.texts.empty() || tile.texts.size() == tile.cells.size()));
}

void fields(auto& io, Point& point) {
    fields(io, point.key);
    io("status", point.status);
    io("message", point.message);
    io.if_any("expect_inaccurate", point.expect_inaccurate);
    io("findings", point.findings);
    io("precision_by", point.precision_by);
    io("time", point.time);
    io.detail("untimed_call_s", point.untimed_call_s);
    io("flops_per_s", point.flops_per_s);
    io("bytes_per_s", point.bytes_per_s);
    io("peak", point.peak);
    io.if_any("outputs", point.outputs);
    io.if_any("tuning", point.tuning);
    if (io.wants(point.build.succeeded || !point.build.log.empty())) {
        io("build", point.build);
    }
    io.if_any("printed", point.printed);
    io("trace", point.trace);
    io("energy_j", point.energy_j);
    io("profile", point.profile);
    io.if_any("searched_part", point.searched_part);
    io.if_any("proposals", point.proposals);
    io("input_search", point.input_search);
    io("accesses", point.accesses);
    io("tile", point.tile);
}

void fields(auto& io, DataFile& file) {
    io("name", file.name);
    io("path", file.path);
    io("hash", file.hash);
    io("bytes", file.bytes);
}

void fields(auto& io, Snapshot& snapshot) {
    io("name", snapshot.name);
    io("folder", snapshot.folder);
    io("experiment_file", snapshot.experiment_file);
    io("files", snapshot.files);
    io("data", snapshot.data);
}

void fields(auto& io, Candidate& candidate) {
    io("values", candidate.values);
    io("status", candidate.status);
    io.if_any("message", candidate.message);
    io("median_s", candidate.median_s);
    io("samples", candidate.samples);
    io("final_s", candidate.final_s);
    io("digits", candidate.digits);
    io.if_any("exact", candidate.exact);
    io("scaled", candidate.scaled);
    io("build_s", candidate.build_s);
    io("at_s", candidate.at_s);
}

void fields(auto& io, TuningSearch& search) {
    fields(io, search.key);
    io.detail("source", search.source);
    io("space", search.space);
    io("allowed", search.allowed);
    io("winner", search.winner);
    io("seconds", search.seconds);
    io("candidates", search.candidates);
}

void fields(auto& io, TunedValues& tuned) {
    io("kernel", tuned.kernel);
    io("device", tuned.device);
    io("precision", tuned.precision);
    io("params", tuned.params);
    io("values", tuned.values);
}

void fields(auto& io, RunSettings& settings) {
    io.if_any("devices", settings.devices);
    io.if_any("precisions", settings.precisions);
    io.if_any("kernels", settings.kernels);
    io.if_any("params", settings.params);
    io("timeout_s", settings.timeout_s);
    io("cold", settings.cold);
    io.if_any("tuned", settings.tuned);
    io.if_any("no_fault_checks", settings.no_fault_checks);
    io.if_any("whole_reference", settings.whole_reference);
    io.if_any("energy", settings.energy);
    fields(io, settings.emulation);
}

void fields(auto& io, LeftOut& left_out) {
    io("kernel", left_out.kernel);
    io("reason", left_out.reason);
}

void fields(auto& io, Run& run) {
    io.if_any("run", run.id);
    io("uuid", run.uuid);
    io("title", run.title);
    io("experiment", run.snapshot.name);
    io("label", run.label);
    io.if_any("notes", run.notes);
    io.if_any("pinned", run.pinned);
    io("complete", run.complete);
    io("started", run.started);
    io("host", run.host);
    io("version", run.version);
    io("seed", run.seed);
    io.if_any("x_axis", run.x_axis);
    io("planned", run.planned);
    io.detail("snapshot", run.snapshot);
    io("settings", run.settings);
    io("devices", run.devices);
    io("points", run.points);
    io("left_out", run.left_out);
    io.if_any("searches", run.searches);
}

} // namespace ulpbench
