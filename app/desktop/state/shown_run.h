// The run that all views show, its baseline, and the point that is selected in all of them.
#pragma once

#include "app/desktop/base/work_thread.h"
#include "core/analysis/line_notes.h"
#include "core/results/run.h"

#include <QTimer>

namespace ulpbench {

/// A copy is cheap and never changes, so any thread may read one.
struct Shown {
    std::shared_ptr<const Run> run;           ///< Null: nothing is shown.
    std::shared_ptr<const Run> baseline;      ///< Null if there is none, or if it is `run` itself.
    std::optional<std::size_t> point;         ///< In `run->points`.
    std::shared_ptr<const Point> later_trace; ///< Of that point, if the user asked for one.
    std::shared_ptr<const Point> later_profile; ///< Likewise.

    const Point* selected() const { return point ? &run->points[*point] : nullptr; }
    /// The point whose trace tells about the selected one; null if there is none.
    const Point* traced() const;
    /// The selected point with a profile; null if it has none.
    const Point* profiled() const;
    /// What they have to say about a file whose text is now `text`. A point must be selected.
    std::vector<LineNote> notes(const std::string& file, const std::string& text) const;
};

class ShownRun : public QObject {
    Q_OBJECT

public:
    /// A growing run is copied on `background`, which must outlive this.
    explicit ShownRun(WorkThread& background);

    Shown now() const;
    /// The pinned run of the experiment, even if it is the one shown.
    const std::shared_ptr<const Run>& baseline() const { return baseline_; }

    /// The selection stays on the point that the user chose, if the new run has it.
    void show(std::shared_ptr<const Run> run);
    /// Adds to the shown run, a few times a second however quickly points come.
    void add_point(Point point);
    void set_baseline(std::shared_ptr<const Run> baseline);
    void select(std::size_t point);
    /// From now on the worst point is selected, as it is until the user chooses one.
    void forget_choice() { chosen_.reset(); }
    /// It is kept for as long as the run of that `uuid` is shown.
    void add_trace(const std::string& uuid, std::size_t point, Point traced);
    void add_profile(const std::string& uuid, std::size_t point, Point profiled);

    /// No point is waiting to be added.
    bool is_idle() const { return arrived_.empty(); }

signals:
    /// Anything in `now` changed.
    void changed();

private:
    void publish(std::shared_ptr<const Run> run);
    void take_arrived();

    WorkThread* background_;
    std::shared_ptr<const Run> run_;
    std::shared_ptr<const Run> baseline_;
    std::optional<std::size_t> point_;
    std::optional<PointKey> chosen_;
    std::map<std::size_t, std::shared_ptr<const Point>> traces_;
    std::map<std::size_t, std::shared_ptr<const Point>> profiles_;
    std::vector<Point> arrived_;
    bool is_growing_ = false;
    QTimer pause_;
    NewestRequest growing_;
};

} // namespace ulpbench
