// Messages about lines of source. The user can choose one.
#pragma once

#include "core/analysis/labels.h"
#include "core/results/finding.h"

#include <QListWidget>

#include <functional>

namespace ulpbench {

class ProblemList : public QListWidget {
public:
    ProblemList(const QString& name, const std::function<void(const Diagnostic&)>& chosen);

    void set_problems(std::vector<Diagnostic> problems);
    /// One line in place of problems.
    void set_note(Tone tone, const std::string& note);

private:
    std::vector<Diagnostic> problems_;
};

} // namespace ulpbench
