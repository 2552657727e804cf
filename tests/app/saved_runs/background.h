// The command line running beside a test, which can read its notes and send it signals.
#pragma once

#include "core/base/paths.h"
#include "tests/support/workspace.h"

namespace ulpbench {

class BackgroundCli {
public:
    BackgroundCli(const Workspace& space, std::vector<std::string> words)
        : child_(command(space, std::move(words)), ChildProcess::Group::own) {}

    /// False if it ends, or two minutes pass, before `holds` does.
    bool runs_until(const std::function<bool()>& holds) {
        for (const Stopwatch watch; !holds() && watch.seconds() < 120;) {
            if (!child_.exchange(Seconds(0.01), output, errors)) {
                break;
            }
        }
        return holds();
    }

    bool says(const std::string& text) {
        return runs_until([&] { return errors.find(text) != std::string::npos; });
    }

    int exit_code() {
        runs_until([] { return false; });
        return child_.finish().code;
    }

    int id() const { return child_.id(); }

    std::string output;
    std::string errors;

private:
    static Command command(const Workspace& space, std::vector<std::string> words) {
        words.insert(words.begin(), program_path("ulpbench-cli"));
        return {std::move(words), {{"XDG_DATA_HOME", space.path() / "data"}}, space.path()};
    }

    ChildProcess child_;
};

} // namespace ulpbench
