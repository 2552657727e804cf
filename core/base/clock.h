// Elapsed time by the steady clock.
#pragma once

#include <chrono>

namespace ulpbench {

using Seconds = std::chrono::duration<double>;

class Stopwatch {
public:
    double seconds() const { return Seconds(std::chrono::steady_clock::now() - start_).count(); }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

template <class Action>
double seconds_taken(Action&& action) {
    const Stopwatch watch;
    action();
    return watch.seconds();
}

} // namespace ulpbench
