#include "app/desktop/frame/main_window.h"

#include "app/desktop/choices/tool_bar.h"
#include "app/desktop/editor/editor_pane.h"
#include "app/desktop/frame/features.h"
#include "app/desktop/frame/status_bar.h"
#include "app/desktop/results/results_pane.h"
#include "app/desktop/widgets/banner.h"
#include "app/desktop/widgets/file_dialogs.h"
#include "app/desktop/widgets/parts.h"
#include "app/desktop/widgets/theme.h"

#include <QDropEvent>
#include <QLabel>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSplitter>

namespace ulpbench {

MainWindow::MainWindow(const Path& store_path, const std::string& experiment)
    : bench_(std::make_unique<Workbench>(store_path)),
      is_first_launch_(!bench_->preferences().get("launched").toBool()) {
    bench_->measurer().discover(false);
    bench_->preferences().set("launched", true);
    const QString look = bench_->preferences().get("theme").toString();
    apply_theme(look == "dark" || (look != "light" && desktop_palette_is_dark()));
    setWindowIcon(themed_icon("ulpbench"));
    setAcceptDrops(true);
    for (const char* title : {"&File", "&Edit", "&Run", "&View", "&Help"}) {
        menus_.push_back(menuBar()->addMenu(title));
    }
    lay_out();
    install_features(*this);
    static_cast<QVBoxLayout*>(centralWidget()->layout())->insertWidget(0, make_tool_bar(*this));
    restore_layout();

    OpenExperiment* open = &bench_->experiment();
    connect(bench_.get(), &Workbench::noticed, banner_, &Banner::show_notice);
    connect(open, &OpenExperiment::loaded, this, &MainWindow::update_title);
    connect(open, &OpenExperiment::text_changed, this, &MainWindow::update_title);
    update_title();
    editor_->setFocus();
    open_first(experiment);
}

MainWindow::~MainWindow() {
    // The widgets use the workbench to the last, so they go first.
    while (auto* child = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly)) {
        delete child;
    }
}

void MainWindow::lay_out() {
    banner_ = new Banner;
    side_bar_ = make_splitter(Qt::Vertical, "side_bar", {});
    editor_ = new EditorPane(*bench_);
    results_ = new ResultsPane(*bench_);
    QSplitter* panes =
        make_splitter(Qt::Horizontal, "panes", {{side_bar_, 15}, {editor_, 35}, {results_, 50}});
    setCentralWidget(new QWidget);
    QVBoxLayout* layout = column_layout(centralWidget());
    layout->addWidget(banner_);
    layout->addWidget(panes, 1);
    setStatusBar(make_status_bar(*bench_));
}

void MainWindow::restore_layout() {
    const Preferences& preferences = bench_->preferences();
    if (!restoreGeometry(preferences.get("layout/geometry").toByteArray())) {
        const QSize wanted(1600, 960);
        const QSize room = screen()->availableSize();
        // The frame is unknown until the window is shown, and must not push the status bar off.
        resize(wanted.boundedTo(room.shrunkBy({8, 48, 8, 8})));
    }
    for (QSplitter* splitter : findChildren<QSplitter*>()) {
        const QString key = "layout/" + splitter->objectName();
        splitter->restoreState(preferences.get(key).toByteArray());
        connect(splitter, &QSplitter::splitterMoved, this,
                [this, splitter, key] { bench_->preferences().set(key, splitter->saveState()); });
    }
    results_->show_tab(preferences.get("layout/view", "Summary").toString());
}

void MainWindow::closeEvent(QCloseEvent* /*event*/) {
    bench_->preferences().set("layout/geometry", saveGeometry());
    bench_->preferences().set("layout/view", results_->current_title());
    bench_->measurer().stop();
}

void MainWindow::open_first(const std::string& experiment) {
    const std::string last =
        bench_->preferences().get("recent").toStringList().value(0).toStdString();
    const auto fall_back = [this](const Error& error) {
        bench_->report(error);
        bench_->experiment().open("matmul");
    };
    if (experiment.empty() || offer_to_openers(experiment)) {
        bench_->experiment().open(last.empty() ? "matmul" : last, fall_back);
    } else {
        bench_->experiment().open(experiment, fall_back);
    }
}

void MainWindow::update_title() {
    const OpenExperiment& open = bench_->experiment();
    const std::string title = open.experiment() ? open.experiment()->title : open.name();
    const QString edited = open.edits().empty() ? "" : " (edited)";
    setWindowTitle(title.empty()
                       ? "Ulpbench"
                       : qt_text(title).replace("[*]", "[*][*]") + edited + " – Ulpbench");
}

QAction* MainWindow::add_action(Menu which, const ActionSpec& spec,
                                const std::function<void()>& triggered) {
    auto* added = new QAction(spec.text, this);
    added->setObjectName(spec.name);
    added->setShortcut(spec.shortcut);
    if (!spec.icon.isEmpty()) {
        added->setIcon(themed_icon(spec.icon));
    }
    connect(added, &QAction::triggered, this, triggered);
    menu(which)->insertAction(last_group(which), added);
    return added;
}

void MainWindow::add_separator(Menu which) {
    menu(which)->insertSeparator(last_group(which));
}

QAction* MainWindow::last_group(Menu which) const {
    const QList<QAction*> items = menu(which)->actions();
    const bool has_one = items.size() > 1 && (items.back()->objectName() == "quit" ||
                                              items.back()->objectName() == "about");
    return has_one ? items[items.size() - 2] : nullptr;
}

QAction* MainWindow::action(const QString& name) const {
    return findChild<QAction*>(name, Qt::FindDirectChildrenOnly);
}

void MainWindow::add_side_section(const QString& title, QWidget* content) {
    auto* section = new QWidget;
    QVBoxLayout* layout = column_layout(section);
    layout->addWidget(plain_label(title.toStdString(), "section"));
    layout->addWidget(content, 1);
    side_bar_->addWidget(section);
    side_bar_->setSizes(QList<int>(side_bar_->count(), 1000));
}

void MainWindow::add_opener(const QString& filter, std::function<bool(const Path&)> opener) {
    openers_.emplace_back(filter, std::move(opener));
}

bool MainWindow::offer_to_openers(const Path& path) {
    return std::ranges::any_of(openers_, [&](const auto& opener) { return opener.second(path); });
}

void MainWindow::open_path(const Path& path) {
    banner_->hide();
    if (!offer_to_openers(path)) {
        bench_->experiment().open(path);
    }
}

void MainWindow::ask_to_open() {
    QStringList filters{"Experiments (*.toml)"};
    QString endings = "*.toml";
    for (const auto& opener : openers_) {
        filters << opener.first;
        endings += " " + opener.first.section('(', 1).remove(')');
    }
    filters.prepend("All that Ulpbench opens (" + endings + ")");
    ask_what_to_open(this, "Open", filters,
                     [this](const QString& file) { open_path(file.toStdString()); });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->urls().value(0).isLocalFile()) {
        event->acceptProposedAction();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    open_path(event->mimeData()->urls().value(0).toLocalFile().toStdString());
    event->acceptProposedAction();
}

Workbench& workbench_of(QWidget* widget) {
    while (dynamic_cast<MainWindow*>(widget) == nullptr) {
        widget = widget->parentWidget();
    }
    return static_cast<MainWindow*>(widget)->bench();
}

} // namespace ulpbench
