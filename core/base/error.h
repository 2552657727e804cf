// The one exception type. Its message names the cause and, where there is one, the next step, in
// words that suit every front end.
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

/// A next step that each front end offers in its own way, such as a command or a menu entry.
struct Remedy {
    enum class Kind {
        none,
        check_set_up,            ///< Of the host that is the subject; if empty, of this machine.
        check_set_up_or_emulate, ///< Likewise, or check the kernels on the emulator.
        add_host,
        install_on_host, ///< The subject is the host.
        draft_experiment,
        choose_entry, ///< The subject lists the kernels.
        list_runs,
        undelete_run, ///< The subject is its number.
        pin_baseline,
        export_run,
    };

    Kind kind = Kind::none;
    std::string subject;
};

class Error : public std::runtime_error {
public:
    Error(ErrorCode code, const std::string& message, std::string file = {}, int line = 0)
        : std::runtime_error(message), code_(code), file_(std::move(file)), line_(line) {}

    Error with(Remedy remedy) const {
        Error copy = *this;
        copy.remedy_ = std::move(remedy);
        return copy;
    }

    const Remedy& remedy() const { return remedy_; }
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
    Remedy remedy_;
};

} // namespace ulpbench
