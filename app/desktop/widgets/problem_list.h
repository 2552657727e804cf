// Messages about lines of source. Choosing one takes the editor there.
#pragma once

#include "app/desktop/state/workbench.h"

#include <QListWidget>

namespace ulpbench {

class ProblemList : public QListWidget {
public:
    ProblemList(Workbench& bench, const QString& name);

    void set_problems(std::vector<Diagnostic> problems);
    /// One line in place of problems.
    void set_note(Tone tone, const std::string& note);

private:
    std::vector<Diagnostic> problems_;
};

} // namespace ulpbench
