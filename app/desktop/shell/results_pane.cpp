#include "app/desktop/shell/results_pane.h"

#include "app/desktop/shell/point_bar.h"
#include "app/desktop/widgets/parts.h"
#include "app/desktop/widgets/theme.h"

#include <QLabel>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace ulpbench {

ResultsPane::ResultsPane(Workbench& bench)
    : bench_(&bench), bar_(make_tab_bar("result_tabs", "Views of the results")),
      stack_(new QStackedWidget), point_bar_(new PointBar(bench)) {
    setMinimumWidth(380);
    setFocusProxy(bar_);
    QVBoxLayout* layout = column_layout(this);
    layout->addWidget(bar_of({bar_}));
    layout->addWidget(stack_, 1);
    layout->addWidget(point_bar_);
    stack_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    stack_->addWidget(make_welcome());
    connect(bar_, &QTabBar::currentChanged, this, &ResultsPane::update_page);
    connect(&bench.shown(), &ShownRun::changed, this, &ResultsPane::update_page);
    connect(&bench.experiment(), &OpenExperiment::loaded, this, &ResultsPane::update_welcome);
    connect(&bench.session_thread(), &SessionThread::busy_changed, this,
            &ResultsPane::update_welcome);
    connect(&bench, &Workbench::run_started, this, [this] {
        if (bar_->currentIndex() >= 0 && !tabs_[bar_->currentIndex()].make) {
            show_tab(0);
        }
    });
    update_welcome();
}

QWidget* ResultsPane::make_welcome() {
    welcome_ = make_page();
    welcome_title_ = plain_paragraph({}, "title");
    welcome_text_ = plain_paragraph({}, "muted");
    welcome_text_->setObjectName("welcome_text");
    welcome_run_ = named(new QPushButton("Run"), "welcome_run", "Run");
    welcome_run_->setProperty("role", "primary");
    connect(welcome_run_, &QPushButton::clicked, bench_, &Workbench::run);
    QVBoxLayout* layout = column_layout(welcome_, 48, 14);
    layout->addStretch(2);
    layout->addWidget(new IconLabel(themed_icon("ulpbench"), 56), 0, Qt::AlignHCenter);
    for (QLabel* label : {welcome_title_, welcome_text_}) {
        label->setAlignment(Qt::AlignHCenter);
        layout->addWidget(label);
    }
    layout->addWidget(welcome_run_, 0, Qt::AlignHCenter);
    layout->addStretch(3);
    return welcome_;
}

void ResultsPane::update_welcome() {
    const auto& experiment = bench_->experiment().experiment();
    const bool is_busy = bench_->session_thread().is_busy();
    welcome_title_->setText(experiment ? qt_text(experiment->title) : "Ulpbench");
    if (!is_busy) {
        open_when_idle_ = bench_->experiment().file();
        welcome_text_->setText("Run it (Ctrl+R) to see how fast each kernel is and how many of its "
                               "digits are right.\nTo measure a kernel of your own, drop its "
                               "source file on this window.");
    } else if (open_when_idle_ == bench_->experiment().file()) {
        welcome_text_->setText("The first point will appear here.");
    } else {
        welcome_text_->setText("Another experiment is still being measured. Wait for it, or press "
                               "Stop, which keeps its finished points.");
    }
    welcome_run_->setEnabled(!is_busy);
}

void ResultsPane::add_view(const QString& title, std::function<QWidget*()> make) {
    const auto place =
        tabs_.insert(std::ranges::find_if(tabs_, [](const Tab& tab) { return !tab.make; }),
                     {title, std::move(make)});
    bar_->insertTab(static_cast<int>(place - tabs_.begin()), plain_caption(title.toStdString()));
    bar_->updateGeometry();
}

void ResultsPane::open_page(const QString& title, QWidget* page) {
    if (const int old = find_tab(title); old >= 0) {
        close_tab(old);
    }
    stack_->addWidget(page);
    tabs_.push_back({title, {}, page});
    const int index = bar_->addTab(plain_caption(title.toStdString()));
    QToolButton* close =
        icon_button("close", "Close the tab", [this, title] { close_tab(find_tab(title)); });
    close->setIconSize({12, 12});
    close->setFixedSize(18, 18);
    bar_->setTabButton(index, QTabBar::RightSide, close);
    show_tab(index);
}

int ResultsPane::find_tab(const QString& title) const {
    const auto found = std::ranges::find(tabs_, title, &Tab::title);
    return found == tabs_.end() ? -1 : static_cast<int>(found - tabs_.begin());
}

void ResultsPane::close_tab(int index) {
    QWidget* page = tabs_.at(index).page;
    tabs_.erase(tabs_.begin() + index);
    bar_->removeTab(index);
    stack_->removeWidget(page);
    // It may be the sender of the signal that is being handled.
    page->deleteLater();
    update_page();
}

QWidget* ResultsPane::show_tab(const QString& title) {
    const int index = find_tab(title);
    show_tab(index);
    return index < 0 ? nullptr : tabs_[index].page;
}

void ResultsPane::show_tab(int index) {
    bar_->setCurrentIndex(index);
    update_page();
}

QString ResultsPane::current_title() const {
    return bar_->currentIndex() < 0 ? QString() : tabs_[bar_->currentIndex()].title;
}

void ResultsPane::add_point_action(QAction* action) {
    point_bar_->add_button(action);
}

void ResultsPane::update_page() {
    if (bar_->currentIndex() < 0) {
        return;
    }
    Tab& tab = tabs_[bar_->currentIndex()];
    const Shown shown = bench_->shown().now();
    if (tab.page == nullptr && shown.run) {
        tab.page = tab.make();
        stack_->addWidget(tab.page);
    }
    stack_->setCurrentWidget(tab.make && !shown.run ? welcome_ : tab.page);
    point_bar_->setVisible(tab.make && shown.point);
}

} // namespace ulpbench
