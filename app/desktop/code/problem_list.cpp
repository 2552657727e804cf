#include "app/desktop/code/problem_list.h"

#include "app/desktop/widgets/parts.h"
#include "app/desktop/widgets/theme.h"

namespace ulpbench {

ProblemList::ProblemList(const QString& name,
                         const std::function<void(const Diagnostic&)>& chosen) {
    named(this, name, "Problems");
    setFrameShape(QFrame::NoFrame);
    setWordWrap(true);
    setResizeMode(Adjust);
    setSpacing(2);
    setTextElideMode(Qt::ElideNone);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    const auto go = [this, chosen](QListWidgetItem* item) {
        if (const auto at = static_cast<std::size_t>(row(item)); at < problems_.size()) {
            // A copy, since what follows may replace the list.
            const Diagnostic problem = problems_[at];
            chosen(problem);
        }
    };
    connect(this, &QListWidget::itemClicked, this, go);
    connect(this, &QListWidget::itemActivated, this, go);
}

void ProblemList::set_problems(std::vector<Diagnostic> problems) {
    constexpr std::size_t most_listed = 100;
    static constexpr std::array tones{Tone::neutral, Tone::warning, Tone::problem};
    problems.resize(std::min(problems.size(), most_listed));
    problems_ = std::move(problems);
    clear();
    for (const Diagnostic& problem : problems_) {
        addItem(new QListWidgetItem(tone_icon(tones.at(static_cast<std::size_t>(problem.severity))),
                                    qt_text(problem.describe()).left(1000)));
    }
}

void ProblemList::set_note(Tone tone, const std::string& note) {
    set_problems({});
    auto* item = new QListWidgetItem(tone == Tone::neutral ? themed_icon("info") : tone_icon(tone),
                                     qt_text(note), this);
    item->setFlags(Qt::ItemIsEnabled);
}

} // namespace ulpbench
