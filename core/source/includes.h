// Finds the local headers of a source.
#pragma once

#include "core/results/run.h"

#include <functional>

namespace ulpbench {

/// The text of the file at a normalised path, if there is one.
using ReadSource = std::function<std::optional<std::string>(const std::string& path)>;

/// The file at `path` and all that it includes, looked for beside the including file and then in
/// `include_folders`. Headers that `read` does not have are left to the compiler. No condition is
/// evaluated, since each point may have other macros. So if a macro names a header, every file that
/// a "#define" or one of the experiment's `defines` could name is taken.
SourceFiles collect_sources(const std::string& path,
                            const std::vector<std::string>& include_folders, const ReadSource& read,
                            const std::vector<std::string>& defines = {});

/// Where `#include HEADER` in the file `from` may lead, best first. `header` has its quotes or
/// angle brackets.
std::vector<std::string> include_candidates(std::string_view header, const std::string& from,
                                            const std::vector<std::string>& include_folders);

} // namespace ulpbench
