// The monitor of one compiled kernel, and the calls by which that code reaches it.
#pragma once

#include "core/engine/monitor/arithmetic_watch.h"
#include "core/engine/monitor/memory_watch.h"

#include <map>

namespace ulpbench::engine {

class KernelMonitor : public Monitor {
public:
    KernelMonitor(const Context& context, Dialect dialect)
        : log(context, dialect), memory(log, dialect), arithmetic(log) {
        memory.start({});
    }

    void start(const std::vector<WatchedBuffer>& buffers, Variation variation) override {
        log.start(std::move(variation));
        memory.start(buffers);
        arithmetic.start();
    }

    void end_launch() override { memory.order().end_launch(); }
    std::vector<Fault> faults() const override { return log.faults(); }
    std::vector<bool> never_written(std::size_t buffer) const override {
        return memory.never_written(buffer);
    }
    std::vector<Decision>& decisions() override { return arithmetic.decisions(); }
    void log_uses() override { memory.uses.emplace(); }
    Accesses uses() const override { return memory.uses ? memory.uses->accesses() : Accesses(); }

    FaultLog log;
    MemoryWatch memory;
    ArithmeticWatch arithmetic;
};

/// Those that are called by name, and get their site once the code is inlined. Code that is not
/// watched has such calls removed, and takes 0 for their result.
constexpr std::string_view watch_prefix = "ulpbench_watch_";
std::map<std::string, void*> watch_primitives();

} // namespace ulpbench::engine
