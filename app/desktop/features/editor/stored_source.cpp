#include "app/desktop/features/editor/stored_source.h"

#include "app/desktop/code/code_editor.h"
#include "app/desktop/shell/results_pane.h"
#include "app/desktop/shell/shell.h"
#include "app/desktop/widgets/parts.h"
#include "core/analysis/compare/compare.h"

#include <QTimer>

namespace ulpbench {

void show_stored_source(Shell& shell, std::string file, int line) {
    const Shown shown = shell.bench().shown().now();
    const Snapshot& snapshot = shown.run->snapshot;
    if (file.empty()) {
        const SourceFiles now = shell.bench().experiment().texts();
        const auto differing = std::ranges::find_if(snapshot.files, [&](const auto& one) {
            return one.first != snapshot.experiment_file && !contains(now, one);
        });
        file = differing == snapshot.files.end() ? snapshot.experiment_file : differing->first;
    }
    if (!snapshot.files.contains(file)) {
        return;
    }
    auto* view = named(new CodeEditor(syntax_of(file), CodeEditor::Use::edit), "stored_source",
                       "The source as the run had it");
    view->set_content(snapshot.files.at(file));
    view->setReadOnly(true);
    if (const Point* point = shown.selected()) {
        std::vector<Diagnostic> problems = point->build.diagnostics;
        std::erase_if(problems, [&](const Diagnostic& one) { return one.file != file; });
        view->show_diagnostics(std::move(problems));
        view->show_notes(shown.notes(file, view->content()));
    }
    shell.results().open_drawer(file + " as it was in " + run_name(*shown.run), view);
    // It can centre a line only once it has its size.
    QTimer::singleShot(0, view, [view, line] { view->go_to(line, 1); });
}

} // namespace ulpbench
