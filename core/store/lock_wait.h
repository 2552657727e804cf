// Waiting for another process that has the store locked.
#pragma once

#include "core/base/clock.h"
#include "core/base/error.h"
#include "core/store/opening.h"

namespace ulpbench {

class LockWait {
public:
    LockWait(Path store, StoreWait wait) : store_(std::move(store)), wait_(std::move(wait)) {}

    /// Sleeps a little, before the attempt that follows `earlier` failed ones. False to give up.
    bool pause(int earlier);
    /// Why it gave up.
    Error failure() const;

private:
    std::string holder() const;

    Path store_;
    StoreWait wait_;
    Stopwatch waited_;
    bool announced_ = false;
};

} // namespace ulpbench
