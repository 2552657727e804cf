// Moments, which are seconds since 1970, as local dates for people.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace ulpbench {

/// "2025-03-14 09:26".
std::string format_date(std::int64_t moment);

/// The start of a day written as "2025-03-14", or of the day `days_later`. Nothing for other text.
std::optional<std::int64_t> start_of_day(const std::string& text, int days_later = 0);

} // namespace ulpbench
