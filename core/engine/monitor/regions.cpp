#include "core/engine/monitor/regions.h"

#include "core/base/text.h"
#include "core/engine/runtime/thread.h"

#include <fmt/format.h>

#include <utility>

namespace ulpbench::engine {
namespace {

std::size_t element_size(const Region& region, std::size_t accessed_bytes) {
    return std::max<std::size_t>(region.element_bytes != 0 ? region.element_bytes : accessed_bytes,
                                 1);
}

} // namespace

std::string Located::element_name(std::uintptr_t address, std::size_t bytes) const {
    if (region == nullptr) {
        return "a variable";
    }
    const auto size = static_cast<std::intptr_t>(element_size(*region, bytes));
    const auto offset = static_cast<std::intptr_t>(address - start);
    const std::intptr_t index = offset < 0 ? -((size - 1 - offset) / size) : offset / size;
    if (!is_identifier(region->name)) {
        return fmt::format("element {} of {}", index,
                           region->name.empty() ? "an array" : region->name);
    }
    return index == 0 && region->bytes == region->element_bytes
               ? fmt::format("'{}'", region->name)
               : fmt::format("{}[{}]", region->name, index);
}

std::string Located::describe_outside(std::uintptr_t address, std::size_t bytes) const {
    if (region == nullptr) {
        return fmt::format("the address {:#x}, which is in no array", address);
    }
    if (region->is_freed) {
        return element_name(address, bytes) + ", which has been freed";
    }
    if (static_cast<std::intptr_t>(address - start) < 0) {
        return element_name(address, bytes) + ", before its start";
    }
    if (region->kind == Region::Kind::variable && region->bytes == region->element_bytes) {
        return "past the end of " + element_name(start, bytes);
    }
    return fmt::format("{}, past the end of its {}",
                       element_name(std::max(address, start + region->bytes), bytes),
                       format_count(region->bytes / element_size(*region, bytes), "element"));
}

void Regions::set_buffers(const std::vector<WatchedBuffer>& buffers) {
    buffers_.clear();
    for (const WatchedBuffer& buffer : buffers) {
        buffers_.push_back({Region::Kind::buffer, buffer.name,
                            reinterpret_cast<std::uintptr_t>(buffer.memory.data()),
                            buffer.memory.size(), buffer.element_bytes, buffer.writable});
    }
}

void Regions::add_heap(const void* address, std::size_t bytes) {
    const auto start = reinterpret_cast<std::uintptr_t>(address);
    // A library may have freed a block that lay here, out of the engine's sight.
    auto first = heap_.lower_bound(start);
    if (first != heap_.begin() &&
        start - std::prev(first)->first < std::prev(first)->second.bytes) {
        --first;
    }
    heap_.erase(first, heap_.upper_bound(start + bytes));
    heap_[start] = {Region::Kind::heap, "an allocated array", start, bytes};
}

std::size_t Regions::remove_heap(const void* address) {
    const auto block = heap_.extract(reinterpret_cast<std::uintptr_t>(address));
    return block ? block.mapped().bytes : 0;
}

bool Regions::keep_freed(void* block, void (*release)(void*)) {
    constexpr std::size_t most_bytes = std::size_t{64} << 20;
    const auto found = heap_.find(reinterpret_cast<std::uintptr_t>(block));
    if (found == heap_.end() ||
        (!found->second.is_freed && freed_bytes_ + found->second.bytes > most_bytes)) {
        return false;
    }
    if (!std::exchange(found->second.is_freed, true)) {
        freed_.emplace_back(block, release);
        freed_bytes_ += found->second.bytes;
    }
    return true;
}

void Regions::release_freed() {
    std::erase_if(heap_, [](const auto& block) { return block.second.is_freed; });
    freed_.clear();
    freed_bytes_ = 0;
}

Located Regions::find(std::uintptr_t address, std::size_t margin) {
    const auto is_near = [&](const Region& region, std::uintptr_t place) {
        return place + margin - region.start <= region.bytes + 2 * margin;
    };
    for (Region& region : buffers_) {
        if (is_near(region, address)) {
            return {&region, region.start};
        }
    }
    const auto local_memory = reinterpret_cast<std::uintptr_t>(this_thread().item->local_memory);
    for (Region& region : local_) {
        if (is_near(region, address - local_memory)) {
            return {&region, local_memory + region.start};
        }
    }
    if (auto after = heap_.upper_bound(address); after != heap_.begin()) {
        if (Region& region = (--after)->second; address - region.start <= region.bytes) {
            return {&region, region.start};
        }
    }
    return {};
}

Located Regions::find(std::uintptr_t address) {
    return find(address, 0);
}

Located Regions::find_near(std::uintptr_t address) {
    const Located exact = find(address, 0);
    return exact.region != nullptr ? exact : find(address, local_memory_gap / 2);
}

} // namespace ulpbench::engine
