// Progress on standard error: a bar on a terminal, and a line for each point in a log.
#pragma once

#include "core/runner/session.h"

namespace ulpbench::cli {

class ProgressLine {
public:
    ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { clear(); }

    void show(const Progress& progress);
    /// Takes the bar off the terminal.
    void clear();

    /// Valid while this object lives.
    RunObserver observer();

private:
    void log(const Point& point) const;

    bool on_terminal_;
    bool shown_ = false;
    Progress last_;
};

} // namespace ulpbench::cli
