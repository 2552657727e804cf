// A trace, by line and by operation, and a profile. Choosing a row takes the editor to its line.
#include "app/desktop/features/inspect/pages.h"
#include "app/desktop/state/workbench.h"
#include "app/desktop/widgets/parts.h"
#include "app/desktop/widgets/sentence_list.h"
#include "app/desktop/widgets/table_view.h"
#include "core/analysis/profile_views.h"
#include "core/analysis/trace_views.h"

#include <QLabel>
#include <QScrollArea>

namespace ulpbench {
namespace {

/// The first column of the table reads "file:line".
TableView* table_of_lines(Workbench& bench, const QString& name, const QString& spoken,
                          Table table) {
    auto* view = named(new TableView, name, spoken);
    view->set_table(std::move(table));
    view->row_chosen = [&bench, view](std::size_t row) {
        const QString place = qt_text(view->table().rows.at(row).at(0).text);
        bench.show_line(place.section(':', 0, -2).toStdString(), place.section(':', -1).toInt());
    };
    return view;
}

TableView* operations_table(Workbench& bench, const ElementHistory& history) {
    return table_of_lines(bench, "element_history", "The operations", history_table(history));
}

std::vector<Sentence> describe_lines(const Shown& shown, const Point* traced) {
    const Point& point = *shown.selected();
    std::vector<Sentence> sentences = describe_alarms(point);
    if (traced == nullptr) {
        return sentences;
    }
    if (!traced->trace) {
        sentences.push_back({Tone::warning, first_line(why_untraced(*traced))});
    } else if (traced->key.params != point.key.params) {
        sentences.push_back(
            {Tone::neutral, "This is the trace at " + format_params(traced->key.params) + "."});
    }
    std::ranges::move(describe_trace(*traced), std::back_inserter(sentences));
    return sentences;
}

} // namespace

QWidget* lines_page(Workbench& bench, const Shown& shown, const Point* traced) {
    auto* sentences = new SentenceList("trace_sentences");
    sentences->set_sentences(describe_lines(shown, traced));
    auto* page = new QWidget;
    QVBoxLayout* layout = column_layout(page);
    layout->addWidget(sentences);
    if (traced != nullptr && traced->trace && !traced->trace->lines.empty()) {
        constexpr int most_rows = 40;
        TableView* lines =
            table_of_lines(bench, "traced_lines", "Error by line",
                           traced_source_table(*traced->trace, shown.run->snapshot.files));
        lines->fit_height(most_rows);
        layout->addWidget(lines);
        if (const auto& element = traced->trace->element; element && !element->steps.empty()) {
            QLabel* title = plain_line(
                "How its worst element, " + history_title(*element) + ", was made", "heading");
            title->setContentsMargins(12, 12, 12, 4);
            TableView* operations = operations_table(bench, *element);
            operations->fit_height(most_rows);
            layout->addWidget(title);
            layout->addWidget(operations);
        }
    }
    layout->addStretch();
    return scrolled(page);
}

QWidget* profile_page(Workbench& bench, const Shown& shown, const Point& profiled) {
    constexpr int most_rows = 40;
    auto* sentences = new SentenceList("profile_sentences");
    sentences->set_sentences(describe_profile(profiled));
    auto* page = new QWidget;
    QVBoxLayout* layout = column_layout(page);
    layout->addWidget(sentences);
    const Profile profile = profiled.profile.value_or(Profile());
    if (!profile.lines.empty()) {
        TableView* lines = table_of_lines(bench, "profiled_lines", "Time by line",
                                          time_lines_table(profile, shown.run->snapshot.files));
        lines->fit_height(most_rows);
        layout->addWidget(lines);
    }
    if (!profile.entries.empty()) {
        auto* counters = named(new TableView, "profile_counters", "Counters");
        counters->set_table(entries_table(profile));
        counters->fit_height(most_rows);
        layout->addWidget(counters);
    }
    layout->addStretch();
    return scrolled(page);
}

QWidget* history_page(Workbench& bench, const Point& traced, const Params& asked) {
    const std::string remark = history_remark(traced, asked);
    const bool has_steps =
        traced.trace && traced.trace->element && !traced.trace->element->steps.empty();
    auto* page = new QWidget;
    QVBoxLayout* layout = column_layout(page);
    if (!remark.empty()) {
        QLabel* label = named(plain_paragraph(remark, "muted"), "element_remark", "Remark");
        label->setContentsMargins(12, 4, 12, 4);
        layout->addWidget(label);
    }
    if (has_steps) {
        layout->addWidget(operations_table(bench, *traced.trace->element), 1);
    } else {
        layout->addStretch();
    }
    return page;
}

} // namespace ulpbench
