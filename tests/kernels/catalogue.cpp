#include "tests/kernels/catalogue.h"

#include "core/results/finding_weight.h"

#include <boost/algorithm/string/replace.hpp>
#include <gmock/gmock.h>

namespace ulpbench {

Snapshot quick_example(const std::string& name) {
    Snapshot snapshot = load_experiment(locate_experiment(name))->snapshot;
    edit_file(snapshot, snapshot.experiment_file, "\nbudget = ", "\nbudget = 1e-4 # ");
    return snapshot;
}

void edit_file(Snapshot& snapshot, const std::string& file, const std::string& old_text,
               const std::string& new_text) {
    std::string& text = snapshot.files.at(file);
    if (text.find(old_text) == std::string::npos) {
        throw std::invalid_argument(file + " has no " + old_text);
    }
    boost::replace_all(text, old_text, new_text);
}

Session& shared_session() {
    static Session session;
    return session;
}

Run run_snapshot(Session& session, Snapshot snapshot, RunSettings settings) {
    return session
        .run({parse_experiment(std::move(snapshot)), std::move(settings)}, nullptr, {}, {})
        .run;
}

std::vector<std::string> gpu_ids() {
    std::vector<std::string> ids;
    for (const DeviceInfo& device : shared_session().discover({}).devices) {
        if (device.kind == DeviceKind::gpu && !traits_of(device).emulates &&
            device.unusable.empty()) {
            ids.push_back(device.id);
        }
    }
    return ids;
}

bool has_cuda_device() {
    return contains(gpu_ids(), "cuda:0");
}

void expect_sound(const Point& point) {
    SCOPED_TRACE(describe(point.key) + ": " + point.message);
    if (point.status == Status::unsupported &&
        point.message.find("OpenBLAS gives wrong sums") != std::string::npos) {
        return; // As Debian 12's does with AVX-512.
    }
    if (point.status != Status::inaccurate || !point.expect_inaccurate) {
        EXPECT_EQ(name_of(point.status), "ok");
    }
    EXPECT_FALSE(has_finding(point, FindingCode::f64_in_f32));
    for (const Finding& finding : point.findings) {
        // A true result may be too large for its type, as special-values shows.
        EXPECT_TRUE(weight_of(finding.code) != Weight::alarm || point.expect_inaccurate ||
                    finding.code == FindingCode::overflow)
            << finding.message;
    }
    for (const auto& [name, errors] : point.outputs) {
        // A kernel with the reference's code has its logic checked by agreeing with the others.
        EXPECT_THAT(name_of(errors.reference), testing::AnyOf("expected", "written", "widened"));
        EXPECT_EQ(errors.checked, errors.elements) << name;
    }
}

void expect_sound(const Run& run) {
    EXPECT_FALSE(run.points.empty());
    for (const Point& point : run.points) {
        expect_sound(point);
    }
}

const Point& point_of(const Run& run, std::string_view kernel, Precision precision) {
    for (const Point& point : run.points) {
        if (point.key.kernel == kernel && point.key.precision == precision) {
            return point;
        }
    }
    throw std::out_of_range("no point of " + std::string(kernel));
}

bool has_simulator() {
    return std::filesystem::exists(ULPBENCH_OCLGRIND);
}

Environment simulated_device(std::size_t local_bytes, std::size_t max_group, const Path& log) {
    return {{"OCL_ICD_VENDORS", ULPBENCH_OCLGRIND},
            {"OCL_ICD_FILENAMES", ""},
            {"OCLGRIND_DATA_RACES", "1"},
            {"OCLGRIND_LOG", log},
            {"OCLGRIND_LOCAL_MEM_SIZE", std::to_string(local_bytes)},
            {"OCLGRIND_MAX_WGSIZE", std::to_string(max_group)}};
}

} // namespace ulpbench
