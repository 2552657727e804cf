// The window's frame: it lays the parts out, and lets features add actions, pages and lists.
#pragma once

#include "app/desktop/state/workbench.h"

#include <QMainWindow>

class QSplitter;

namespace ulpbench {

class Banner;
class EditorPane;
class ResultsPane;

enum class Menu { file, edit, run, view, help };

struct ActionSpec {
    QString name; ///< For `action`, and for tests.
    QString text;
    QKeySequence shortcut;
    QString icon; ///< In resources/icons.
};

class MainWindow : public QMainWindow {
public:
    /// An empty `experiment` means the one that was open last, and at first `matmul`.
    explicit MainWindow(const Path& store_path, const std::string& experiment = {});
    ~MainWindow() override;

    Workbench& bench() { return *bench_; }
    EditorPane& editor() { return *editor_; }
    ResultsPane& results() { return *results_; }
    Banner& banner() { return *banner_; }

    /// At the end of a menu, but above Quit and About.
    QAction* add_action(Menu which, const ActionSpec& spec, const std::function<void()>& triggered);
    void add_separator(Menu which);
    QMenu* menu(Menu which) const { return menus_.at(static_cast<std::size_t>(which)); }
    /// Null if there is none of that name.
    QAction* action(const QString& name) const;

    /// A titled section of the side bar, below those that are there.
    void add_side_section(const QString& title, QWidget* content);

    /// Opens what the user named, chose or dropped: an experiment, unless an opener takes it.
    void open_path(const Path& path);
    /// An opener returns true for a file that it has taken. `filter` is for the Open dialog.
    void add_opener(const QString& filter, std::function<bool(const Path&)> opener);
    void ask_to_open();

    /// The window has never been open for this user before.
    bool is_first_launch() const { return is_first_launch_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void lay_out();
    void restore_layout();
    bool offer_to_openers(const Path& path);
    /// The separator above Quit or About; null if the menu has neither.
    QAction* last_group(Menu which) const;
    void open_first(const std::string& experiment);
    void update_title();

    std::unique_ptr<Workbench> bench_;
    bool is_first_launch_;
    std::vector<QMenu*> menus_;
    std::vector<std::pair<QString, std::function<bool(const Path&)>>> openers_;
    Banner* banner_ = nullptr;
    QSplitter* side_bar_ = nullptr;
    EditorPane* editor_ = nullptr;
    ResultsPane* results_ = nullptr;
};

/// Of the main window that a widget is in, or that its dialog belongs to.
Workbench& workbench_of(QWidget* widget);

} // namespace ulpbench
