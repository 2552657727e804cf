// The tabs of results, over the bar of the selected point.
#pragma once

#include "app/desktop/state/workbench.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QStackedWidget;
class QTabBar;

namespace ulpbench {

class PointBar;

class ResultsPane : public QWidget {
public:
    explicit ResultsPane(Workbench& bench);

    /// A lasting tab about the shown run, usually a ResultView. It is made when first shown. With
    /// no run, the pane says what to do in its place.
    void add_view(const QString& title, std::function<QWidget*()> make);

    /// Shows a page in a tab that can be closed, in place of any page with this title. The pane
    /// owns the page, and deletes it when it is closed or replaced.
    void open_page(const QString& title, QWidget* page);

    /// Returns the tab's page; null if there is no such tab.
    QWidget* show_tab(const QString& title);
    void show_tab(int index);
    QString current_title() const;

    /// A button in the bar of the selected point.
    void add_point_action(QAction* action);

private:
    struct Tab {
        QString title;
        std::function<QWidget*()> make; ///< Empty for a page that can be closed.
        QWidget* page = nullptr;
    };

    QWidget* make_welcome();
    int find_tab(const QString& title) const;
    void close_tab(int index);
    void update_page();
    void update_welcome();

    Workbench* bench_;
    std::vector<Tab> tabs_;
    QTabBar* bar_;
    QStackedWidget* stack_;
    PointBar* point_bar_;
    Path open_when_idle_; ///< Tells whether the task in hand is about the open experiment.
    QWidget* welcome_ = nullptr;
    QLabel* welcome_title_ = nullptr;
    QLabel* welcome_text_ = nullptr;
    QPushButton* welcome_run_ = nullptr;
};

} // namespace ulpbench
