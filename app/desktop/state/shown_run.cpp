#include "app/desktop/state/shown_run.h"

#include "core/analysis/summary/headline.h"

namespace ulpbench {

const Point* Shown::traced() const {
    if (later_trace || !point) {
        return later_trace.get();
    }
    return traced_point(*run, *selected());
}

const Point* Shown::profiled() const {
    const Point* const known = later_profile ? later_profile.get() : selected();
    return known != nullptr && known->profile ? known : nullptr;
}

std::vector<LineNote> Shown::notes(const std::string& file, const std::string& text) const {
    return line_notes(*run, *selected(), traced(), file, text,
                      profiled() != nullptr ? &*profiled()->profile : nullptr);
}

ShownRun::ShownRun(WorkThread& background) : background_(&background) {
    // Drawing takes a core from a CPU kernel that is being timed.
    pause_.setSingleShot(true);
    pause_.setInterval(400);
    connect(&pause_, &QTimer::timeout, this, &ShownRun::take_arrived);
}

Shown ShownRun::now() const {
    const bool applies = run_ && baseline_ && run_->uuid != baseline_->uuid &&
                         run_->snapshot.name == baseline_->snapshot.name;
    const auto of_point = [this](const auto& later) {
        return point_ && later.contains(*point_) ? later.at(*point_) : nullptr;
    };
    return {run_, applies ? baseline_ : nullptr, point_, of_point(traces_), of_point(profiles_)};
}

void ShownRun::show(std::shared_ptr<const Run> run) {
    if (!run || !run_ || run->uuid != run_->uuid) {
        traces_.clear();
        profiles_.clear();
    }
    growing_.cancel();
    is_growing_ = false;
    arrived_.clear();
    pause_.stop();
    publish(std::move(run));
}

void ShownRun::publish(std::shared_ptr<const Run> run) {
    run_ = std::move(run);
    const Point* chosen = run_ && chosen_ ? find_point(*run_, *chosen_) : nullptr;
    if (chosen != nullptr) {
        point_ = chosen - run_->points.data();
    } else {
        point_ = run_ ? leading_point(*run_) : std::nullopt;
    }
    emit changed();
}

void ShownRun::add_point(Point point) {
    arrived_.push_back(std::move(point));
    take_arrived();
}

void ShownRun::take_arrived() {
    if (!run_ || arrived_.empty() || is_growing_ || pause_.isActive()) {
        return;
    }
    is_growing_ = true;
    const auto grow = [run = run_, points = std::exchange(arrived_, {})] {
        auto longer = std::make_shared<Run>(*run);
        longer->points.insert(longer->points.end(), points.begin(), points.end());
        return longer;
    };
    growing_.submit(*background_, this, grow, [this](std::shared_ptr<Run> longer) {
        is_growing_ = false;
        pause_.start();
        publish(std::move(longer));
    });
}

void ShownRun::set_baseline(std::shared_ptr<const Run> baseline) {
    if (baseline || baseline_) {
        baseline_ = std::move(baseline);
        emit changed();
    }
}

void ShownRun::add_trace(const std::string& uuid, std::size_t point, Point traced) {
    if (run_ && run_->uuid == uuid) {
        traces_[point] = std::make_shared<const Point>(std::move(traced));
        emit changed();
    }
}

void ShownRun::add_profile(const std::string& uuid, std::size_t point, Point profiled) {
    if (run_ && run_->uuid == uuid) {
        profiles_[point] = std::make_shared<const Point>(std::move(profiled));
        emit changed();
    }
}

void ShownRun::select(std::size_t point) {
    if (run_ && point < run_->points.size()) {
        chosen_ = run_->points[point].key;
        if (std::exchange(point_, point) != point) {
            emit changed();
        }
    }
}

} // namespace ulpbench
