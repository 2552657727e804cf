// How a chart hands over what it exports, so that it need not know who writes files.
#pragma once

#include "core/base/files.h"

#include <functional>

namespace ulpbench {

/// `bytes` may be called on any thread. Telling the user how it went is up to the saver.
using FileSaver = std::function<void(const Path& file, const std::function<std::string()>& bytes)>;

} // namespace ulpbench
