#include "core/base/dates.h"

#include <fmt/chrono.h>

#include <ctime>

namespace ulpbench {

std::string format_date(std::int64_t moment) {
    return fmt::format("{:%Y-%m-%d %H:%M}", fmt::localtime(static_cast<std::time_t>(moment)));
}

std::optional<std::int64_t> start_of_day(const std::string& text, int days_later) {
    namespace time = std::chrono;
    std::tm day{};
    const char* rest = strptime(text.c_str(), "%Y-%m-%d", &day);
    const auto date = time::year(1900 + day.tm_year) / (day.tm_mon + 1) / day.tm_mday;
    // A year before 1970 is a day or a two-digit year in first place.
    if (rest == nullptr || *rest != '\0' || !date.ok() || date.year() < time::year(1970)) {
        return std::nullopt;
    }
    day.tm_mday += days_later;
    day.tm_isdst = -1;
    return std::mktime(&day);
}

} // namespace ulpbench
