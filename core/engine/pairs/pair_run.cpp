#include "core/engine/pairs/pair_run.h"

#include "core/base/machine.h"
#include "core/engine/lower/simplify.h"
#include "core/engine/pairs/arena.h"
#include "core/engine/pairs/lanes.h"
#include "core/engine/pairs/ptx.h"
#include "core/engine/runtime/group.h"

#include <llvm/Bitcode/BitcodeReader.h>

#include <numeric>

namespace ulpbench::engine {
namespace {

constexpr unsigned host_lanes = 8;
/// Compiling longer code for several lanes would take longer than it saves.
constexpr unsigned most_instructions_in_lanes = 1500;
constexpr std::size_t most_own_bytes_on_host = std::size_t{1} << 20;
constexpr std::size_t items_at_once = 2048;

constexpr std::size_t most_own_bytes_on_gpu = 16384;
/// A GPU's thread is slow, so it pays only with many.
constexpr std::size_t least_items_on_gpu = 4096;
constexpr std::size_t gpu_block = 128;
constexpr std::size_t launches_at_once = 32;
/// One thread may cost this many times the mean that the allowance gives it.
constexpr double most_imbalance = 64;

/// For so many work-items along x from `item` on. The rows of `ids` are `pitch` apart.
template <unsigned count>
void fill_ids(const WorkItem& item, unsigned* ids, std::size_t pitch) {
    const auto fill = [&](unsigned row, unsigned first, unsigned step) {
        for (unsigned lane = 0; lane < count; ++lane) {
            ids[row * pitch + lane] = first + step * lane;
        }
    };
    for (unsigned axis = 0; axis < 3; ++axis) {
        fill(local_id_row + axis, item.local_id[axis], axis == 0 ? 1 : 0);
        fill(group_id_row + axis, item.group_id[axis], 0);
    }
    fill(rank_row, item.rank, 1);
}

/// By so many work-items, which do not go past the end of their row.
void advance(WorkItem& item, unsigned count) {
    const auto count_on = [](unsigned* place, const unsigned* sizes, unsigned by) {
        for (int axis = 0; axis < 3 && (place[axis] += by) == sizes[axis]; ++axis, by = 1) {
            place[axis] = 0;
        }
    };
    count_on(item.local_id, item.local_size, count);
    item.rank += count;
    if (item.rank == item.items) {
        item.rank = 0;
        count_on(item.group_id, item.groups, 1);
    }
}

class PairRun {
public:
    PairRun(CompiledKernel& kernel, const PairRequest& request)
        : request_(request), allowance_(std::min(request.allowance * units_per_addition, 0x1p62)),
          source_(llvm::cantFail(
              llvm::parseBitcodeFile(llvm::MemoryBufferRef(kernel.for_pairs, ""), *context_))),
          target_(std::make_unique<llvm::Module>("pairs", *context_)), arena_(kernel) {
        close_loops(*source_);
        for (const CompiledKernel::Entry& entry : kernel.entries) {
            llvm::Function* const function = source_->getFunction(entry.symbol);
            entries_.push_back({function, Reach(*function)});
        }
        for (const BoundLaunch& launch : request.launches) {
            launches_.push_back(arena_.add(launch, entries_[launch.entry].reach, request.results));
            Entry& entry = entries_[launch.entry];
            entry.most_items = std::max(entry.most_items, launches_.back().items());
        }
    }

    void run() {
        request_.gpu != nullptr ? run_on_gpu(*request_.gpu) : run_on_host();
        arena_.write_back();
    }

private:
    struct Entry {
        llvm::Function* source;
        Reach reach;
        std::size_t most_items = 0;
        unsigned lanes = 1;
        LaneCode code = {};
    };

    void emit(Entry& entry, std::size_t most_own_bytes) {
        entry.code = emit_lanes(*entry.source, entry.reach, *target_, entry.lanes,
                                !request_.results.empty());
        if (entry.code.own_bytes > most_own_bytes) {
            throw NotForPairs{};
        }
    }

    bool needs_groups(const PairLaunch& launch) const {
        return entries_[launch.entry].code.waits || launch.local_bytes > 0;
    }

    void run_on_host() {
        set_host_target(*target_);
        std::vector<std::string> symbols;
        for (Entry& entry : entries_) {
            const bool is_short = entry.source->getInstructionCount() <= most_instructions_in_lanes;
            entry.lanes = is_short && entry.most_items > 1 ? host_lanes : 1;
            emit(entry, most_own_bytes_on_host);
            symbols.push_back(entry.code.function->getName().str());
        }
        arena_.fill();
        optimise_lanes(*target_, false);
        source_.reset();
        const MachineCode code(std::move(target_), std::move(context_), MachineCode::Effort::full);
        for (const PairLaunch& launch : launches_) {
            arena_.words_of(launch)[allowance_word] = static_cast<std::uint64_t>(allowance_);
            auto* const function =
                reinterpret_cast<LaneFunction*>(code.find(symbols[launch.entry]));
            needs_groups(launch) ? run_by_groups(launch, function) : run_by_items(launch, function);
        }
    }

    /// Calls the function for `live` work-items from `item` on, and moves `item` past them.
    std::uint64_t call(const PairLaunch& launch, LaneFunction* function, WorkItem& item,
                       unsigned live, std::byte* local) const {
        const unsigned lanes = entries_[launch.entry].lanes;
        std::array<unsigned, std::size_t{id_rows} * host_lanes> ids;
        if (lanes == host_lanes && item.local_id[0] + live <= item.local_size[0]) {
            fill_ids<host_lanes>(item, ids.data(), lanes);
            advance(item, live);
        } else {
            for (unsigned lane = 0; lane < lanes; ++lane) {
                fill_ids<1>(item, &ids[lane], lanes);
                advance(item, lane < live ? 1 : 0);
            }
        }
        return function(arena_.words_of(launch), arena_.bytes().data(), ids.data(), live, local);
    }

    static WorkItem item_at(const PairLaunch& launch, std::size_t number) {
        WorkItem item = launch.shape;
        set_rank(item, number % item.items);
        set_group(item, number / item.items);
        return item;
    }

    void require_affordable(double cost) const {
        if (spent_ + cost > allowance_) {
            throw NotForPairs{};
        }
    }

    void run_by_items(const PairLaunch& launch, LaneFunction* function) {
        const std::size_t lanes = entries_[launch.entry].lanes;
        const std::size_t share =
            std::clamp(launch.items() / 256 / lanes * lanes, lanes, items_at_once);
        parallel_for(launch.items(), share, [&](std::size_t first, std::size_t last) {
            WorkItem item = item_at(launch, first);
            double cost = 0;
            for (; first < last; first += lanes) {
                cost += static_cast<double>(
                    call(launch, function, item, std::min(lanes, last - first), nullptr));
                require_affordable(cost);
            }
            spent_ += cost;
        });
    }

    /// Each set of lanes is one work-item of a `Group`, which makes them wait for each other.
    void run_by_groups(const PairLaunch& launch, LaneFunction* function) {
        const Entry& entry = entries_[launch.entry];
        const unsigned items = launch.shape.items;
        const unsigned sets = (items + entry.lanes - 1) / entry.lanes;
        const WorkItem shape{.local_size = {sets, 1, 1},
                             .groups = {1, 1, 1},
                             .items = sets,
                             .local_bytes = static_cast<unsigned>(launch.local_bytes)};
        Context context;
        context.sites.emplace_back();
        context.stack_bytes = llvm::alignTo(entry.code.own_bytes, 4096) + (std::size_t{512} << 10);
        const std::size_t share =
            std::max<std::size_t>(std::min(launch.groups / 64, items_at_once / items), 1);
        parallel_for(launch.groups, share, [&](std::size_t first, std::size_t last) {
            double cost = 0;
            Group group(context, shape, true, [&] {
                const WorkItem& set = *this_thread().item;
                const unsigned rank = set.rank * entry.lanes;
                WorkItem item = item_at(launch, first * items + rank);
                const std::uint64_t own =
                    call(launch, function, item, std::min(entry.lanes, items - rank),
                         reinterpret_cast<std::byte*>(set.local_memory));
                cost += static_cast<double>(own);
            });
            for (; first < last; ++first) {
                group.start(0);
                group.run();
                require_affordable(cost);
            }
            spent_ += cost;
        });
    }

    BoundLaunch on_gpu(const PairLaunch& launch, Buffer& arena) const {
        const std::size_t block = needs_groups(launch) ? launch.shape.items : gpu_block;
        BoundLaunch bound{launch.entry, {{.buffer = &arena}, {}}};
        const auto place = std::as_bytes(std::span(&launch.words_at, 1));
        bound.arguments[1].value.assign(place.begin(), place.end());
        bound.geometry.global = {llvm::alignTo(launch.items(), block), 1, 1};
        bound.geometry.local = {block, 1, 1};
        bound.geometry.shared_bytes = launch.local_bytes;
        return bound;
    }

    void run_on_gpu(Device& gpu) {
        if (std::ranges::max_element(entries_, {}, &Entry::most_items)->most_items <
            least_items_on_gpu) {
            throw NotForPairs{};
        }
        set_gpu_target(*target_);
        std::vector<std::string> symbols;
        for (Entry& entry : entries_) {
            emit(entry, most_own_bytes_on_gpu);
            symbols.push_back(add_gpu_kernel(*entry.code.function));
        }
        const std::unique_ptr<Program> program = gpu.load_ptx(ptx_of(*target_), symbols);
        arena_.fill();
        for (const PairLaunch& launch : launches_) {
            const auto items =
                static_cast<double>(std::max(launch.items(), least_items_on_gpu * 64));
            arena_.words_of(launch)[allowance_word] =
                static_cast<std::uint64_t>(allowance_ * most_imbalance / items);
        }
        const std::span<std::byte> bytes = arena_.bytes();
        const std::unique_ptr<Buffer> arena = gpu.allocate(bytes.size(), 0);
        arena->write(0, bytes);
        std::vector<BoundLaunch> batch;
        for (const PairLaunch& launch : launches_) {
            batch.push_back(on_gpu(launch, *arena));
            if (batch.size() == launches_at_once || &launch == &launches_.back()) {
                program->run(std::exchange(batch, {}), 1);
                std::vector<std::uint64_t> sums(cost_slots + 1);
                arena->read(0, std::as_writable_bytes(std::span(sums)));
                require_affordable(
                    sums.back() != 0 ? HUGE_VAL : std::accumulate(sums.begin(), sums.end(), 0.0));
            }
        }
        for (const std::span<std::byte> range : arena_.written()) {
            arena->read(range.data() - bytes.data(), range);
        }
    }

    const PairRequest& request_;
    double allowance_; ///< In units, and under `in_doubt`.
    std::unique_ptr<llvm::LLVMContext> context_ = std::make_unique<llvm::LLVMContext>();
    std::unique_ptr<llvm::Module> source_;
    std::unique_ptr<llvm::Module> target_;
    Arena arena_;
    std::vector<Entry> entries_;
    std::vector<PairLaunch> launches_;
    std::atomic<double> spent_ = 0;
};

} // namespace

bool run_pairs(CompiledKernel& kernel, const PairRequest& request) {
    try {
        PairRun(kernel, request).run();
        return true;
    } catch (const NotForPairs&) {
        return false;
    } catch (const Error& failure) {
        // A limit of the GPU, such as its memory.
        if (failure.code() != ErrorCode::unsupported) {
            throw;
        }
        return false;
    }
}

} // namespace ulpbench::engine
