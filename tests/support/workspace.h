// Scratch folders for tests, which keep them away from the user's store, settings and caches.
#pragma once

#include "core/base/files.h"
#include "core/base/process.h"

namespace ulpbench {

/// Points the XDG folders at a fresh place for as long as it lives. Only PoCL's own cache of
/// compiled kernels is shared between test programs, since it saves a second on each build.
class PrivateHome {
public:
    PrivateHome();

private:
    TemporaryFolder folder_;
};

/// A folder for one test's files, with a store of its own.
class Workspace {
public:
    const Path& path() const { return folder_.path(); }

    /// Writes a file, creating its folders, and returns its full path.
    Path write(const std::string& name, std::string_view text) const;

    /// Runs the real ulpbench-cli in this folder.
    ProcessResult cli(std::vector<std::string> arguments, Environment environment = {}) const;

private:
    TemporaryFolder folder_;
};

/// The root of the source tree, for kept test files.
Path source_folder();

} // namespace ulpbench
