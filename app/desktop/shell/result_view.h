// A page about the shown run. It is brought up to date only while it can be seen.
#pragma once

#include "app/desktop/state/workbench.h"
#include "core/analysis/metrics.h"

#include <QWidget>

#include <span>

class QCheckBox;
class QComboBox;

namespace ulpbench {

class ChartView;

class ResultView : public QWidget {
public:
    explicit ResultView(Workbench& bench);

    /// Calls `present` now, or when the page is next shown.
    void refresh();

protected:
    /// `shown.run` is not null, and has a selected point if it has any.
    virtual void present(const Shown& shown) = 0;

    /// Does `work()` off the UI thread and gives its result to `done`, unless a newer call came.
    template <class Work, class Done>
    void compute(Work work, Done done) {
        computing_.submit(bench_->background(), this, std::move(work), std::move(done));
    }

    /// A chart that shares the selected point with all other views.
    ChartView* linked_chart(const QString& name);

    /// Controls that call `refresh` when the user changes them.
    QComboBox* refreshing_box(const QString& name, const QString& spoken);
    QComboBox* metric_box(const QString& name, std::span<const Metric> metrics);
    QCheckBox* transfers_box();

    Workbench& bench() const { return *bench_; }
    void showEvent(QShowEvent* event) override;

private:
    Workbench* bench_;
    NewestRequest computing_;
    bool is_stale_ = true;
};

} // namespace ulpbench
