// Closer looks at the selected point: which compiler switch moves its error, and whether it
// races or strays in memory.
#include "app/desktop/editor/code_editor.h"
#include "app/desktop/frame/features.h"
#include "app/desktop/frame/main_window.h"
#include "app/desktop/results/results_pane.h"
#include "app/desktop/widgets/parts.h"
#include "app/desktop/widgets/problem_list.h"
#include "app/desktop/widgets/sentence_list.h"
#include "app/desktop/widgets/table_view.h"
#include "core/runner/check_memory.h"
#include "core/runner/explain.h"
#include "core/runner/repeat.h"

#include <QAction>
#include <QLabel>

namespace ulpbench {
namespace {

MeasureJob job_for(const Run& run, const Point& point, const Path& store,
                   const TaskContext& context) {
    MeasureJob job = repeat_job(run, point, context.session, context.stop);
    // A shown run names its data files where they were, and they may have changed or gone.
    if (run.id != 0 && !run.snapshot.data.empty()) {
        job.snapshot = Store(store).load_with_data(run.id).snapshot;
    }
    return job;
}

QVBoxLayout* titled_page(QWidget* page, const std::string& title) {
    QVBoxLayout* layout = column_layout(make_page(page));
    QLabel* heading = plain_paragraph(title, "heading");
    heading->setContentsMargins(12, 12, 12, 4);
    layout->addWidget(heading);
    return layout;
}

QWidget* explanation_page(const std::string& label, const Explanation& explanation) {
    std::vector<Sentence> sentences;
    sentences.reserve(explanation.sentences.size());
    for (const std::string& text : explanation.sentences) {
        sentences.push_back({Tone::neutral, text});
    }
    auto* list = new SentenceList("explanation");
    list->set_sentences(std::move(sentences));
    auto* table = named(new TableView, "variations", "The point with each switch on and off");
    table->set_table(explanation_table(explanation));
    auto* page = new QWidget;
    QVBoxLayout* layout = titled_page(page, "What the compiler's switches do to " + label);
    layout->addWidget(list);
    layout->addWidget(table, 1);
    return page;
}

QWidget* memory_page(Workbench& bench, const std::string& label, const MemoryReport& report) {
    auto* summary = new SentenceList("memory_summary");
    summary->set_sentences(
        {{report.problems.empty() ? Tone::good : Tone::problem, report.summary}});
    auto* page = new QWidget;
    QVBoxLayout* layout = titled_page(page, label + " under " + report.tool);
    layout->addWidget(summary);
    if (!report.problems.empty()) {
        auto* problems = new ProblemList(bench, "memory_problems");
        problems->set_problems(report.problems);
        layout->addWidget(problems, 1);
    }
    auto* log = named(new CodeEditor(Language::plain, CodeEditor::Use::read), "memory_log",
                      "The checker's own words");
    log->set_content(report.log);
    layout->addWidget(log, 2);
    return page;
}

void explain_selected(MainWindow& window) {
    const Shown shown = window.bench().shown().now();
    const std::string label = point_label(*shown.run, shown.selected()->key);
    const Path store = window.bench().store_path();
    window.bench().measurer().start(
        "Explaining " + label, &window, [=, &window](const auto& context) {
            const auto progress = [&](const Progress& now) {
                context.progress({"Explaining " + label, now.done, now.total, now.seconds_left});
            };
            const MeasureJob job = job_for(*shown.run, *shown.selected(), store, context);
            return [&window, label,
                    found = explain_point(context.session, job, progress, context.stop)] {
                window.results().open_page("Explain", explanation_page(label, found));
            };
        });
}

void check_selected(MainWindow& window) {
    const Shown shown = window.bench().shown().now();
    // A checker is hundreds of times slower than the device, so it gets the kernel's first size.
    const Point* first = &*std::ranges::find_if(shown.run->points, [&](const Point& point) {
        const PointKey& key = shown.selected()->key;
        return point.key == PointKey{key.kernel, key.device, key.precision, point.key.params};
    });
    const std::string label = point_label(*shown.run, first->key);
    const Path store = window.bench().store_path();
    window.bench().measurer().start(
        "Checking " + label, &window, [=, &window](const auto& context) {
            const MeasureJob job = job_for(*shown.run, *first, store, context);
            const DeviceInfo device = context.session.device(job.key.device, context.stop);
            return [&window, label, report = check_memory(job, device, context.stop)] {
                window.results().open_page("Memory", memory_page(window.bench(), label, report));
            };
        });
}

} // namespace

void install_inspections(MainWindow& window) {
    Workbench& bench = window.bench();
    const auto add = [&](const ActionSpec& spec, const QString& tip, void (*inspect)(MainWindow&)) {
        QAction* action =
            window.add_action(Menu::run, spec, [&window, inspect] { inspect(window); });
        action->setToolTip(tip);
        window.results().add_point_action(action);
        const auto enable = [&bench, action] {
            action->setEnabled(!bench.measurer().is_busy() && bench.shown().now().point);
        };
        QObject::connect(&bench.shown(), &ShownRun::changed, action, enable);
        QObject::connect(&bench.measurer(), &Measurer::busy_changed, action, enable);
        enable();
    };
    add({"explain", "E&xplain", {}, "lesson"},
        "Measure the selected point again with each switch that changes rounding on and off",
        explain_selected);
    add({"check_memory", "Check &memory", {}, "shield"},
        "Call the selected kernel once, at its first size, under a checker of races and bad "
        "accesses",
        check_selected);
}

} // namespace ulpbench
