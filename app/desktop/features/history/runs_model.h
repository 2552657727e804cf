// The saved runs as rows of two lines, of which only the visible ones cost anything.
#pragma once

#include "core/results/history.h"

#include <QAbstractListModel>

class QAbstractItemDelegate;

namespace ulpbench {

class RunsModel : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void set_runs(std::vector<RunSummary> runs);
    const std::vector<RunSummary>& runs() const { return runs_; }

    int rowCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& at, int role) const override;

private:
    std::vector<RunSummary> runs_;
};

/// For a view of a RunsModel.
QAbstractItemDelegate* make_run_delegate(QObject* owner);

} // namespace ulpbench
