// Where the window offers the next steps that `core` names.
#pragma once

#include "core/base/error.h"

namespace ulpbench {

/// To follow the error's message. Empty for a remedy that the window has no place for.
inline std::string remedy_words(const Remedy& remedy) {
    switch (remedy.kind) {
    case Remedy::Kind::check_set_up:
        return remedy.subject.empty() ? ". Check the set-up, from the Help menu"
                                      : ". Check that host in the Hosts dialog";
    case Remedy::Kind::check_set_up_or_emulate:
        return ". To check the results with no device, tick Emulator among the devices";
    case Remedy::Kind::add_host:
        return "; add it in the Hosts dialog";
    case Remedy::Kind::install_on_host:
        return " Install, in the Hosts dialog, does that.";
    default:
        return {};
    }
}

} // namespace ulpbench
