// The list of languages, and which of them a file is written in.
#pragma once

#include "core/base/files.h"
#include "core/languages/language.h"

namespace ulpbench {

const std::vector<const Language*>& all_languages();

/// Null if the file's ending is not that of a kernel source.
const Language* language_of(const Path& file);

/// Every ending that a kernel source can have.
std::vector<std::string_view> source_endings();

/// The usual ending of each language, for messages: ".cl, .cu or .cpp".
std::string describe_source_endings();

} // namespace ulpbench
