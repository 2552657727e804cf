#include "app/desktop/features/editor/editor_pane.h"

#include "app/desktop/code/code_editor.h"
#include "app/desktop/features/editor/build_pane.h"
#include "app/desktop/features/editor/find_bar.h"
#include "app/desktop/features/editor/part_edits.h"
#include "app/desktop/features/editor/setup_page.h"
#include "app/desktop/widgets/markdown_view.h"
#include "app/desktop/widgets/parts.h"
#include "core/base/hash.h"
#include "core/experiment/authoring/editing.h"

#include <QMenu>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace ulpbench {
namespace {

const std::string about_tab = "About";
const std::string setup_tab = "Set-up";
constexpr const char* wrap_key = "wrap_lines";

QWidget* make_readme(Workbench& bench) {
    auto* view = named(new MarkdownView, "readme", "About the experiment");
    bench.background().submit(
        view,
        [folder = bench.experiment().file().parent_path()] {
            return read_editables(folder, {"README.md"});
        },
        [view](const SourceFiles& found) {
            view->set_markdown(found.empty()
                                   ? "A `README.md` beside the experiment file is shown here."
                                   : qt_text(found.begin()->second));
        });
    return view;
}

} // namespace

EditorPane::EditorPane(Workbench& bench)
    : bench_(&bench), tabs_(make_tab_bar("file_tabs", "Files of the experiment")),
      stack_(new QStackedWidget), find_bar_(new FindBar([this] { return current_editor(); })),
      build_pane_(new BuildPane(bench)) {
    setMinimumWidth(280);
    setFocusProxy(tabs_);
    QToolButton* files = icon_button("list", "All files", {});
    auto* menu = new QMenu(files);
    files->setMenu(menu);
    files->setPopupMode(QToolButton::InstantPopup);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fill_file_menu(menu); });
    QWidget* upper = make_page();
    QVBoxLayout* layout = column_layout(upper);
    QToolButton* variant =
        icon_button("copy", "Duplicate as a variant", [this] { duplicate_as_variant(); });
    layout->addWidget(bar_of({tabs_, variant, files}));
    layout->addWidget(stack_, 1);
    layout->addWidget(find_bar_);
    column_layout(this)->addWidget(
        make_splitter(Qt::Vertical, "editor_and_build", {{upper, 74}, {build_pane_, 26}}));

    const OpenExperiment* open = &bench.experiment();
    build_pane_->diagnostics_changed = [this] { mark_diagnostics(); };
    build_pane_->source_chosen = [this](const SourceLine& origin) { light_source(origin); };
    connect(&bench.shown(), &ShownRun::changed, this, &EditorPane::mark_notes);
    // Undo can take back only what happens while the file has its editor.
    connect(open, &OpenExperiment::text_changing, this, [this](const std::string& key) {
        if (contains(names_, key)) {
            page_of(key);
        }
    });
    connect(tabs_, &QTabBar::currentChanged, this, &EditorPane::show_page);
    connect(open, &OpenExperiment::opened, this, &EditorPane::forget_pages);
    connect(open, &OpenExperiment::loaded, this, &EditorPane::update_tabs);
    connect(open, &OpenExperiment::text_changed, this, &EditorPane::take_text);
    connect(&bench, &Workbench::file_wanted, this, [this](const std::string& file) {
        awaited_ = contains(names_, file) ? "" : file;
        show_tab(file);
    });
    connect(&bench, &Workbench::line_wanted, this,
            [this](const std::string& file, int line, int column) {
                show_tab(file);
                if (CodeEditor* editor = editor_of(file); editor != nullptr && line > 0) {
                    editor->go_to(line, column);
                }
            });
}

std::string EditorPane::current_file() const {
    return current_editor() != nullptr ? names_.at(tabs_->currentIndex())
                                       : bench_->experiment().experiment_key();
}

CodeEditor* EditorPane::current_editor() const {
    return dynamic_cast<CodeEditor*>(stack_->currentWidget());
}

CodeEditor* EditorPane::editor_of(const std::string& key) const {
    return pages_.contains(key) ? dynamic_cast<CodeEditor*>(pages_.at(key)) : nullptr;
}

void EditorPane::show_tab(const std::string& name) {
    if (contains(names_, name)) {
        tabs_->setCurrentIndex(static_cast<int>(std::ranges::find(names_, name) - names_.begin()));
    }
}

void EditorPane::step_tab(int steps) {
    tabs_->setCurrentIndex((tabs_->currentIndex() + steps + tabs_->count()) %
                           std::max(tabs_->count(), 1));
    if (QWidget* page = stack_->currentWidget()) {
        page->setFocus();
    }
}

void EditorPane::zoom(int points) {
    const int now = std::clamp(bench_->preferences().get("zoom").toInt() + points, -4, 20);
    bench_->preferences().set("zoom", now);
    for (const auto& page : pages_) {
        if (CodeEditor* editor = editor_of(page.first)) {
            editor->set_zoom(now);
        }
    }
}

QString EditorPane::tab_key() const {
    return qt_text("tab/" + hash_of(bench_->experiment().file().string()));
}

void EditorPane::forget_pages() {
    names_.clear();
    setFocusProxy(tabs_);
    for (const auto& page : std::exchange(pages_, {})) {
        delete page.second;
    }
}

void EditorPane::update_tabs() {
    const OpenExperiment& open = bench_->experiment();
    std::vector<std::string> names{about_tab, setup_tab};
    names.insert(names.end(), open.files().begin(), open.files().end());
    if (names != names_) {
        names_ = std::move(names);
        for (auto page = pages_.begin(); page != pages_.end();) {
            const bool is_gone = !contains(names_, page->first);
            delete (is_gone ? page->second : nullptr);
            page = is_gone ? pages_.erase(page) : std::next(page);
        }
        const QSignalBlocker settled_below(tabs_);
        while (tabs_->count() > 0) {
            tabs_->removeTab(0);
        }
        for (const std::string& name : names_) {
            tabs_->addTab(plain_caption(name));
        }
        // At first an example's README, or else the first source, which follows the experiment
        // file.
        tabs_->setCurrentIndex(open.is_example() ? 0 : std::min(3, tabs_->count() - 1));
        show_tab(bench_->preferences().get(tab_key()).toString().toStdString());
        show_tab(std::exchange(awaited_, {}));
    }
    for (const std::string& key : open.files()) {
        take_text(key);
    }
    show_page();
    mark_notes();
}

void EditorPane::take_text(const std::string& key) {
    const OpenExperiment& open = bench_->experiment();
    const auto tab = static_cast<int>(std::ranges::find(names_, key) - names_.begin());
    const QString caption = plain_caption(key) + (open.is_edited(key) ? " •" : "");
    if (tabs_->tabText(tab) != caption) {
        tabs_->setTabText(tab, caption);
    }
    if (CodeEditor* editor = editor_of(key)) {
        editor->set_content(open.text(key));
    }
}

QWidget* EditorPane::make_tab_page(const std::string& name) {
    if (name == about_tab || name == setup_tab) {
        return name == about_tab ? make_readme(*bench_) : make_setup_page(*bench_);
    }
    auto* editor =
        named(new CodeEditor(syntax_of(name), CodeEditor::Use::edit), "editor", qt_text(name));
    editor->set_content(bench_->experiment().text(name));
    editor->SendScintilla(CodeEditor::SCI_EMPTYUNDOBUFFER);
    editor->set_zoom(bench_->preferences().get("zoom").toInt());
    editor->setWrapMode(wraps_lines() ? CodeEditor::WrapWord : CodeEditor::WrapNone);
    editor->line_chosen = [this, name](int line) {
        light_source({});
        build_pane_->light_assembly_of({name, line});
    };
    editor->edited = [this, editor, name] {
        bench_->experiment().set_text(name, editor->content());
    };
    return editor;
}

QWidget* EditorPane::page_of(const std::string& name) {
    if (!pages_.contains(name)) {
        QWidget* page = make_tab_page(name);
        pages_[name] = page;
        stack_->addWidget(page);
        mark_diagnostics();
        mark_notes();
    }
    return pages_[name];
}

void EditorPane::show_page() {
    if (names_.empty()) {
        return;
    }
    const std::string name = names_.at(tabs_->currentIndex());
    const bool is_first_page = pages_.empty() && window()->focusWidget() == tabs_;
    stack_->setCurrentWidget(page_of(name));
    setFocusProxy(pages_[name]);
    if (is_first_page) {
        pages_[name]->setFocus();
    }
    bench_->preferences().set(tab_key(), qt_text(name));
    const bool is_source = current_file() != bench_->experiment().experiment_key();
    build_pane_->build().set_source(is_source ? std::optional(name) : std::nullopt);
}

void EditorPane::mark_diagnostics() {
    const auto& report = build_pane_->build().report();
    for (const auto& page : pages_) {
        if (CodeEditor* editor = editor_of(page.first)) {
            auto own = report ? report->diagnostics : std::vector<Diagnostic>();
            std::erase_if(own, [&](const Diagnostic& one) { return one.file != page.first; });
            editor->show_diagnostics(std::move(own));
        }
    }
}

void EditorPane::mark_notes() {
    const Shown shown = bench_->shown().now();
    const bool has_notes = shown.point && bench_->code_state() != CodeState::other_experiment;
    for (const auto& page : pages_) {
        if (CodeEditor* editor = editor_of(page.first)) {
            editor->show_notes(has_notes ? shown.notes(page.first, editor->content())
                                         : std::vector<LineNote>());
        }
    }
}

void EditorPane::light_source(const SourceLine& origin) {
    show_tab(origin.file);
    for (const auto& page : pages_) {
        if (CodeEditor* editor = editor_of(page.first)) {
            editor->light_lines(page.first == origin.file ? std::vector{origin.line}
                                                          : std::vector<int>());
        }
    }
}

void EditorPane::duplicate_as_variant() {
    PartEdits(*bench_, this).duplicate_as_variant(current_file());
}

void EditorPane::wrap_lines(bool wraps) {
    bench_->preferences().set(wrap_key, wraps);
    for (const auto& page : pages_) {
        if (CodeEditor* editor = editor_of(page.first)) {
            editor->setWrapMode(wraps ? CodeEditor::WrapWord : CodeEditor::WrapNone);
        }
    }
}

bool EditorPane::wraps_lines() const {
    return bench_->preferences().get(wrap_key, true).toBool();
}

void EditorPane::fill_file_menu(QMenu* menu) {
    menu->clear();
    for (int tab = 0; tab < tabs_->count(); ++tab) {
        menu->addAction(tabs_->tabText(tab), this, [this, tab] { tabs_->setCurrentIndex(tab); });
    }
}

} // namespace ulpbench
