#include "app/desktop/features/editor/background_build.h"

#include "core/experiment/authoring/editing.h"
#include "core/remote/hosts.h"

#include <fmt/format.h>

namespace ulpbench {

BackgroundBuild::BackgroundBuild(Workbench& bench) : bench_(&bench) {
    connect(&bench.experiment(), &OpenExperiment::loaded, this, &BackgroundBuild::plan);
    connect(&bench.experiment(), &OpenExperiment::opened, this, [this] {
        planning_.cancel();
        bench_->session_thread().cancel_compile();
        report_.reset();
        built_.reset();
    });
    connect(&bench, &Workbench::settings_changed, this, &BackgroundBuild::plan);
    // A run takes the place of a build that has not ended.
    connect(&bench.session_thread(), &SessionThread::busy_changed, this, [this](bool busy) {
        if (!busy && is_pending_) {
            plan();
        }
    });
}

void BackgroundBuild::set_source(std::optional<std::string> source) {
    if (std::exchange(source_, std::move(source)) != source_) {
        plan();
    }
}

void BackgroundBuild::want_assembly(bool wanted) {
    if (std::exchange(wants_assembly_, wanted) != wanted && wanted) {
        is_pending_ = true;
        plan();
    }
}

void BackgroundBuild::choose(const std::string& label) {
    chosen_ = label;
    plan();
}

void BackgroundBuild::plan() {
    const OpenExperiment& open = bench_->experiment();
    planning_.cancel();
    if (open.error()) {
        fail(*open.error());
    } else if (open.experiment() && bench_->session_thread().discovery()) {
        planning_.submit(
            bench_->background(), this,
            [experiment = open.experiment(), settings = bench_->settings(),
             devices = bench_->devices(), source = source_] {
                // A pause in typing is no reason to take an allocation.
                std::vector<DeviceInfo> at_hand;
                std::ranges::remove_copy_if(devices, std::back_inserter(at_hand), is_behind_queue);
                return builds_of_file(*experiment, settings, at_hand, source);
            },
            [this](const std::vector<PointKey>& builds) { build(builds); },
            [this](const Error& error) { fail(error); });
    }
}

void BackgroundBuild::build(const std::vector<PointKey>& builds) {
    const Run naming{.devices = bench_->devices()};
    labels_.clear();
    for (const PointKey& key : builds) {
        labels_.push_back(fmt::format("{}, {}, {}", key.kernel, name_of(key.precision),
                                      device_label(naming, key.device)));
    }
    if (builds.empty()) {
        finish(std::nullopt);
        return;
    }
    const std::size_t at = (std::ranges::find(labels_, chosen_) - labels_.begin()) % builds.size();
    chosen_ = labels_[at];
    const Snapshot& snapshot = bench_->experiment().snapshot();
    const EmulatedHardware& emulation = bench_->settings().emulation;
    const std::tuple wanted(builds[at], snapshot.files, emulation, wants_assembly_);
    is_pending_ = built_ != wanted;
    bench_->session_thread().cancel_compile();
    if (is_pending_) {
        bench_->session_thread().compile(
            {{.snapshot = snapshot, .key = builds[at], .emulation = emulation}, wants_assembly_},
            this,
            [this, wanted](const BuildReport& report) {
                finish(report);
                built_ = wanted;
            },
            [this](const Error& error) {
                if (error.code() == ErrorCode::interrupted) {
                    plan();
                } else {
                    fail(error);
                }
            });
    }
    changed();
}

void BackgroundBuild::fail(const Error& error) {
    finish(BuildReport{
        .diagnostics = {{Severity::error, error.file(), error.line(), 1, error.what()}}});
}

void BackgroundBuild::finish(std::optional<BuildReport> report) {
    bench_->session_thread().cancel_compile();
    report_ = std::move(report);
    built_.reset();
    is_pending_ = false;
    changed();
}

} // namespace ulpbench
