// The side bar's list of saved runs. Its selection follows the shown run.
#pragma once

#include "app/desktop/state/workbench.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QListView;

namespace ulpbench {

class RunFilterBar;
class RunsModel;

class RunsList : public QWidget {
public:
    explicit RunsList(Workbench& bench);

    /// Oldest first.
    std::vector<RunSummary> selected() const;
    bool shows_deleted() const { return shows_deleted_; }
    std::function<void()> selection_changed;

    /// To the context menu, and to the buttons below the list if it has an icon.
    void add_run_action(QAction* action);

private:
    void reload();
    void reload_if_changed();
    void fill(std::vector<RunSummary> runs);
    void select(const std::vector<RunId>& runs);
    void follow_shown_run();
    void take_selection();

    Workbench* bench_;
    RunFilterBar* filters_;
    RunsModel* model_;
    std::int64_t revision_ = 0; ///< Of the store, when it was last looked at.
    QListView* view_;
    QLabel* empty_;
    QHBoxLayout* buttons_;
    std::vector<RunId> chosen_; ///< It outlasts a reload, and a filter that hides them.
    RunId followed_ = 0;
    bool shows_deleted_ = false;
    bool is_selecting_ = false;
};

} // namespace ulpbench
