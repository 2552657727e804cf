// All that the commands print. Results go to standard output, and everything else to standard
// error, so that `--json` leaves one document there.
#pragma once

#include "core/analysis/summary/summary.h"
#include "core/results/json.h"

namespace ulpbench::cli {

/// Text as it is, less its control characters.
void print_text(const std::string& text);
void print_json(const Json& json);
void print_error_json(const Error& failure);

/// One to a line, marked by tone, and wrapped on a terminal.
void print_sentences(const std::vector<Sentence>& sentences);

/// A line on standard error.
void print_note(const std::string& line);

} // namespace ulpbench::cli
