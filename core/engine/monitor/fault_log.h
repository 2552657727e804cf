// Counts faults by kind and line, and words the first of each.
#pragma once

#include "core/engine/monitor.h"
#include "core/engine/runtime/context.h"
#include "core/source/reading.h"
#include "resources/engine/work_item.h"

#include <unordered_map>

namespace ulpbench::engine {

class FaultLog {
public:
    FaultLog(const Context& context, Dialect dialect) : context_(context), dialect_(dialect) {}

    void start(Variation variation);

    /// Returns whether the result is to be varied. `describe` is called only the first time.
    template <class Describe>
    bool add(FaultKind kind, int site, const Describe& describe, std::string_view advice = {}) {
        Record& record = record_for(kind, site);
        if (record.fault.count++ == 0) {
            record.fault.first = describe();
            record.fault.advice = advice;
        }
        return record.is_varied;
    }

    void prove(FaultKind kind, int site) { record_for(kind, site).fault.is_proven = true; }
    void mark_far(FaultKind kind, int site) { record_for(kind, site).fault.is_far = true; }
    void mark_unguarded(int site) {
        record_for(FaultKind::write_outside, site).fault.is_unguarded = true;
    }

    bool is_varied() const { return static_cast<bool>(variation_.applies); }
    bool varies(FaultKind kind, int site) const;
    std::uint8_t filler() const { return variation_.filler; }
    std::vector<Fault> faults() const;

    SourceLine line_of(int site) const;
    int line_number(int site) const { return context_.sites[site].line; }
    /// " on line 4", as seen from the site `here`. Empty if `there` has no line.
    std::string where(int there, int here) const;
    /// "work-item 3 of group 0", in the language's own words. Plain host code is "the kernel".
    std::string name_of(const WorkItem& item) const;
    /// Of the work-item that is running.
    std::string who() const;
    /// " in work-item 3 of group 0"; empty for plain host code.
    std::string in_whom() const;

private:
    struct Record {
        Fault fault;
        bool is_varied = false;
    };

    Record& record_for(FaultKind kind, int site);

    const Context& context_;
    Dialect dialect_;
    Variation variation_;
    std::deque<Record> records_;
    std::unordered_map<std::uint64_t, Record*> by_site_;
};

} // namespace ulpbench::engine
