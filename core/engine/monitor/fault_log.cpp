#include "core/engine/monitor/fault_log.h"

#include "core/engine/runtime/thread.h"

#include <fmt/format.h>

namespace ulpbench::engine {
namespace {

/// "3", or "(3, 1)" where there is more than one axis.
std::string position_text(std::span<const unsigned, 3> id, std::span<const unsigned, 3> extents) {
    const std::size_t axes = extents[2] > 1 ? 3 : extents[1] > 1 ? 2 : 1;
    return axes == 1 ? std::to_string(id[0]) : fmt::format("({})", fmt::join(id.first(axes), ", "));
}

} // namespace

void FaultLog::start(Variation variation) {
    variation_ = std::move(variation);
    records_.clear();
    by_site_.clear();
}

FaultLog::Record& FaultLog::record_for(FaultKind kind, int site) {
    Record*& known = by_site_[static_cast<std::uint64_t>(site) << 8 | static_cast<unsigned>(kind)];
    if (known == nullptr) {
        const FaultPlace place{kind, line_of(site)};
        const auto same = std::ranges::find_if(
            records_, [&](const Record& record) { return record.fault.place == place; });
        known = same != records_.end()
                    ? &*same
                    : &records_.emplace_back(Record{{place}, varies(kind, site)});
    }
    return *known;
}

bool FaultLog::varies(FaultKind kind, int site) const {
    return is_varied() && variation_.applies({kind, line_of(site)});
}

std::vector<Fault> FaultLog::faults() const {
    std::vector<Fault> all;
    std::ranges::transform(records_, std::back_inserter(all), &Record::fault);
    return all;
}

SourceLine FaultLog::line_of(int site) const {
    return {context_.sites[site].file, context_.sites[site].line};
}

std::string FaultLog::where(int there, int here) const {
    const SourceLine place = line_of(there);
    return place.line == 0                    ? ""
           : place == line_of(here)           ? " on the same line"
           : place.file == line_of(here).file ? fmt::format(" on line {}", place.line)
                                              : fmt::format(" at {}:{}", place.file, place.line);
}

std::string FaultLog::name_of(const WorkItem& item) const {
    if (dialect_ == Dialect::cpp) {
        return item.items > 1 ? fmt::format("thread {}", item.rank) : "the kernel";
    }
    const bool is_cuda = dialect_ == Dialect::cuda;
    return fmt::format("{} {} of {} {}", is_cuda ? "thread" : "work-item",
                       position_text(item.local_id, item.local_size), is_cuda ? "block" : "group",
                       position_text(item.group_id, item.groups));
}

std::string FaultLog::who() const {
    return name_of(*this_thread().item);
}

std::string FaultLog::in_whom() const {
    return dialect_ == Dialect::cpp && this_thread().item->items == 1 ? "" : " in " + who();
}

} // namespace ulpbench::engine
