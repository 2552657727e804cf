// Every point of the run as a table.
#include "app/desktop/features/results/views.h"
#include "app/desktop/shell/result_view.h"
#include "app/desktop/widgets/parts.h"
#include "app/desktop/widgets/table_view.h"

namespace ulpbench {
namespace {

class PointsView : public ResultView {
public:
    explicit PointsView(Workbench& bench) : ResultView(bench) {
        column_layout(this)->addWidget(table_);
        table_->row_selected = [&bench](std::size_t row) { bench.shown().select(row); };
    }

protected:
    void present(const Shown& shown) override {
        if (shown.run == listed_.run && shown.baseline == listed_.baseline) {
            table_->select_row(shown.point);
            return;
        }
        listed_ = {};
        compute([shown] { return run_table(*shown.run, TableDetail::shown, shown.baseline.get()); },
                [this, shown](Table table) {
                    listed_ = shown;
                    table_->set_table(std::move(table));
                    table_->select_row(shown.point);
                });
    }

private:
    TableView* table_ = named(new TableView, "points", "Every point");
    Shown listed_;
};

} // namespace

QWidget* make_points_view(Workbench& bench) {
    return new PointsView(bench);
}

} // namespace ulpbench
