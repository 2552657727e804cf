#include "core/engine/pairs/arena.h"

#include "core/base/machine.h"
#include "core/base/pages.h"
#include "core/engine/module/memory.h"
#include "core/engine/pairs/lane_memory.h"
#include "core/engine/pairs/ptx.h"

#include <cmath>

namespace ulpbench::engine {
namespace {

using TwoDoubles = std::array<double, 2>;

constexpr std::size_t elements_at_once = 65536;

} // namespace

Arena::Arena(CompiledKernel& kernel) : kernel_(kernel) {
    reserve((cost_slots + 1) * sizeof(std::uint64_t));
}

std::size_t Arena::reserve(std::size_t bytes) {
    return std::exchange(size_, llvm::alignTo(size_ + bytes, 128));
}

std::span<std::byte> Arena::memory_of(const ReachedArray& array, const BoundLaunch& launch) const {
    if (array.kind == ReachedArray::Kind::variable) {
        const auto& variable = *llvm::cast<llvm::GlobalVariable>(array.source);
        if (variable.isDeclaration() || variable.isThreadLocal()) {
            throw NotForPairs{};
        }
        return {static_cast<std::byte*>(kernel_.code->find(variable.getName().str())),
                variable.getParent()->getDataLayout().getTypeAllocSize(variable.getValueType())};
    }
    auto* const buffer = static_cast<HostBuffer*>(launch.arguments.at(array.argument).buffer);
    if (buffer != nullptr && address_for_kernel(*buffer) != buffer->data()) {
        throw NotForPairs{};
    }
    return buffer != nullptr ? std::span(buffer->data(), buffer->size()) : std::span<std::byte>();
}

std::size_t Arena::place(std::span<std::byte> memory, const ReachedArray& array) {
    if (memory.empty()) {
        return 0;
    }
    const auto format =
        array.type->isFloatingPointTy() ? std::optional(format_of(array.type)) : std::nullopt;
    const auto [found, is_new] = arrays_.try_emplace(memory.data(), Placed{memory, format});
    Placed& placed = found->second;
    if (placed.format != format) {
        throw NotForPairs{};
    }
    placed.is_written = placed.is_written || array.is_written;
    return placed.at = is_new ? reserve(placed.bytes()) : placed.at;
}

PairLaunch Arena::add(const BoundLaunch& launch, const Reach& reach, std::span<Wide> results) {
    using Kind = ReachedArray::Kind;
    const Dispatch dispatch(launch, kernel_);
    PairLaunch added{launch.entry, dispatch.shape, dispatch.groups};
    added.shape.warp_size = kernel_.context.warp_size;
    if (!results.empty()) {
        added.shape.groups[0] = added.groups = results.size();
    }
    if (added.groups > UINT32_MAX) {
        throw NotForPairs{};
    }
    std::vector<std::uint64_t> words(reach.words());
    std::memcpy(words.data(), &added.shape, sizeof added.shape);
    words[items_word] = added.items();
    for (const auto& [load, input] : reach.inputs()) {
        const std::byte* const value =
            static_cast<const std::byte*>(dispatch.arguments.at(input.argument)) + input.offset;
        if (input.type->isFloatingPointTy()) {
            const TwoDoubles pair =
                split_in_two(with_format(format_of(input.type), [&](auto format) {
                    return kernel_.context.shadow->load<decltype(format)::value>(value).value;
                }));
            std::memcpy(&words[input.word], &pair, sizeof pair);
        } else {
            std::memcpy(&words[input.word], value,
                        input.type->isPointerTy() ? sizeof(void*) : slot_bytes(input.type));
        }
    }
    for (const ReachedArray& array : reach.arrays()) {
        std::uint64_t* const own = &words[array.word];
        if (array.kind == Kind::local) {
            own[0] = local_address;
            own[1] = added.shape.local_bytes;
            added.local_bytes =
                own[1] / (array.type->getScalarSizeInBits() / 8) * slot_bytes(array.type);
        } else if (array.kind != Kind::own) {
            const std::span<std::byte> memory = array.kind == Kind::results
                                                    ? std::as_writable_bytes(results)
                                                    : memory_of(array, launch);
            own[0] = reinterpret_cast<std::uintptr_t>(memory.data());
            own[1] = memory.size();
            own[2] = place(memory, array);
        }
    }
    added.words_at = reserve(words.size() * sizeof(std::uint64_t));
    words_[added.words_at] = std::move(words);
    return added;
}

void Arena::fill() {
    // The shadows of what is written come on top.
    if (2 * size_ > available_memory_bytes()) {
        throw NotForPairs{};
    }
    memory_ = allocate_fenced(size_);
    for (const auto& [at, words] : words_) {
        std::ranges::copy(std::as_bytes(std::span(words)), memory_.get() + at);
    }
    const ShadowMemory& shadow = *kernel_.context.shadow;
    for (const auto& entry : arrays_) {
        const Placed& array = entry.second;
        if (!array.format) {
            std::ranges::copy(array.original, memory_.get() + array.at);
            continue;
        }
        auto* const pairs = reinterpret_cast<TwoDoubles*>(memory_.get() + array.at);
        with_format(*array.format, [&](auto known) {
            constexpr Format format = decltype(known)::value;
            parallel_for(array.count(), elements_at_once, [&](std::size_t first, std::size_t last) {
                for (std::size_t index = first; index < last; ++index) {
                    pairs[index] = split_in_two(
                        shadow.load<format>(&array.original[index * layout_of(format).bytes])
                            .value);
                }
            });
        });
    }
}

std::uint64_t* Arena::words_of(const PairLaunch& launch) const {
    return reinterpret_cast<std::uint64_t*>(memory_.get() + launch.words_at);
}

std::vector<std::span<std::byte>> Arena::written() const {
    std::vector<std::span<std::byte>> ranges;
    for (const auto& [address, array] : arrays_) {
        if (array.is_written) {
            ranges.push_back(bytes().subspan(array.at, array.bytes()));
        }
    }
    return ranges;
}

void Arena::write_back() const {
    ShadowMemory& shadow = *kernel_.context.shadow;
    for (const auto& entry : arrays_) {
        const Placed& array = entry.second;
        if (!array.is_written) {
            continue;
        }
        if (!array.format) {
            std::ranges::copy(bytes().subspan(array.at, array.bytes()), array.original.begin());
            continue;
        }
        const auto* const pairs = reinterpret_cast<const TwoDoubles*>(memory_.get() + array.at);
        with_format(*array.format, [&](auto known) {
            constexpr Format format = decltype(known)::value;
            parallel_for(array.count(), elements_at_once, [&](std::size_t first, std::size_t last) {
                for (std::size_t index = first; index < last; ++index) {
                    const auto [high, low] = pairs[index];
                    std::byte* const address = &array.original[index * layout_of(format).bytes];
                    // What only looks like a NaN may be a struct's integer, which keeps its bits.
                    if (!std::isnan(high) ||
                        !std::isnan(static_cast<double>(shadow.load<format>(address).value))) {
                        shadow.store<format>(address, low == 0 ? Wide(high) : Wide(high) + low);
                    }
                }
            });
        });
    }
}

} // namespace ulpbench::engine
