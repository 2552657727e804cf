// The one exception type. Its message names the cause and, where there is one, the next step.
#pragma once

#include "core/base/names.h"

#include <stdexcept>

namespace ulpbench {

enum class ErrorCode {
    usage,
    experiment,
    data,
    store,
    no_device,
    build,
    unsupported, ///< A limit of the device.
    driver,      ///< A driver call failed, and the process may be beyond use.
    protocol,
    system,
    interrupted,
};

constexpr auto names_of(ErrorCode /*tag*/) {
    return name_table("usage", "experiment", "data", "store", "no_device", "build", "unsupported",
                      "driver", "protocol", "system", "interrupted");
}

class Error : public std::runtime_error {
public:
    Error(ErrorCode code, const std::string& message, std::string file = {}, int line = 0)
        : std::runtime_error(message), code_(code), file_(std::move(file)), line_(line) {}

    ErrorCode code() const { return code_; }
    const std::string& file() const { return file_; }
    /// From 1; 0 when no line is to blame.
    int line() const { return line_; }

    /// "file:line: message", without the parts that are missing.
    std::string describe() const {
        const std::string place = line_ > 0 ? file_ + ":" + std::to_string(line_) : file_;
        return place.empty() ? what() : place + ": " + what();
    }

private:
    ErrorCode code_;
    std::string file_;
    int line_;
};

} // namespace ulpbench
