// A scratch store, and ways to look at what it does.
#pragma once

#include "core/base/hash.h"
#include "core/results/json.h"
#include "core/store/store.h"
#include "tests/support/made_up_run.h"
#include "tests/support/workspace.h"

#include <gmock/gmock.h>

namespace ulpbench {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// testing::Test has a member named Run.
using SavedRun = Run;

class StoreTest : public testing::Test {
protected:
    static SavedRun run_of_two_points() {
        SavedRun run = made_up_run();
        run.points = {made_up_point(made_up_key(100), 1e-3), made_up_point(made_up_key(10), 1e-4)};
        run.planned = 2;
        return run;
    }

    DataFile data_file(const std::string& name, const std::string& bytes) const {
        return {name, workspace.write(name, bytes), hash_of(bytes), bytes.size()};
    }

    static std::vector<RunId> ids(const std::vector<RunSummary>& runs) {
        std::vector<RunId> found(runs.size());
        std::ranges::transform(runs, found.begin(), &RunSummary::id);
        return found;
    }

    /// "code: message" of what the action throws.
    static std::string failure_of(const std::function<void()>& action) {
        try {
            action();
        } catch (const Error& error) {
            return std::string(name_of(error.code())) + ": " + error.what();
        }
        return "no failure";
    }

    Workspace workspace;
    Path file = workspace.path() / "runs.db";
};

} // namespace ulpbench
