#include "core/engine/runtime/calls.h"

#include "core/base/error.h"
#include "core/engine/engine.h"
#include "core/engine/monitor/kernel_monitor.h"
#include "core/engine/runtime/group.h"

#include <cfenv>

namespace ulpbench::engine {
namespace {

const WorkItem* work_item() {
    static const WorkItem alone{.local_size = {1, 1, 1}, .groups = {1, 1, 1}, .items = 1};
    const WorkItem* const item = this_thread().item;
    return item != nullptr ? item : &alone;
}

/// A thread that the kernel has started has no way out, and takes the worker with it.
Group& group() {
    Group* const running = this_thread().group;
    if (running == nullptr) {
        std::terminate();
    }
    return *running;
}

void refuse(const char* reason, int site) {
    const Site& place = group().context().sites[site];
    group().fail(
        std::make_exception_ptr(Error(ErrorCode::unsupported, reason, place.file, place.line)));
}

/// An OpenMP team is a group within the work-item that starts it.
void run_team(unsigned threads, void (*body)(void*), void* data, int /*site*/) {
    Group& outer = group();
    const auto order_all = [monitor = outer.context().monitor] {
        if (monitor != nullptr) {
            monitor->memory.order().order_all();
        }
    };
    std::exception_ptr failure;
    try {
        const WorkItem shape{.local_size = {threads, 1, 1},
                             .groups = {1, 1, 1},
                             .dimensions = work_item()->dimensions + 1,
                             .items = threads};
        Group team(outer.context(), shape, true, [&] { body(data); });
        team.start(0);
        order_all();
        team.run();
        order_all();
    } catch (...) {
        failure = std::current_exception();
    }
    if (failure) {
        outer.fail(std::move(failure));
    }
}

Wide noting(Context* context, const Decoded& decoded, int site) {
    note_narrowed(context, decoded.narrowed ? 1 : 0, site);
    return decoded.value;
}

template <Format format>
Wide next_after(Wide from, Wide towards) {
    const Bits bits = rounded<format>(from);
    from = extended<format>(bits);
    towards = extended<format>(rounded<format>(towards));
    if (!(from < towards || from > towards)) {
        return from == towards ? towards : from + towards;
    }
    if (from == 0) {
        return extended<format>(towards < 0 ? sign_bit<format> | 1 : 1);
    }
    return extended<format>((from < towards) == (from > 0) ? bits + 1 : bits - 1);
}

template <Format format>
constexpr FormatCalls format_calls{
    .extend = extended<format>,
    .round = [](Wide value) { return rounded<format>(value); },
    .round_as = [](Wide value, Rounding rounding,
                   int saturate) { return rounded<format>(value, rounding, saturate != 0); },
    .next_after = next_after<format>,
    .decode =
        [](Context* context, Bits bits, const std::byte* shadow, int site) {
            const std::size_t bytes = layout_of(format).bytes * context->shadow->scale();
            return noting(context, decode<format>(bits, {shadow, bytes}), site);
        },
    .encode =
        [](Context* context, Wide value, std::byte* shadow) {
            encode<format>(value, {shadow, layout_of(format).bytes * context->shadow->scale()});
        },
    .load = [](Context* context, const void* address,
               int site) { return noting(context, context->shadow->load<format>(address), site); },
    .store = [](Context* context, void* address,
                Wide value) { context->shadow->store<format>(address, value); }};

template <class Function>
void* address_of(Function* function) {
    return reinterpret_cast<void*>(function);
}

std::map<std::string, void*> all_primitives() {
    std::map<std::string, void*> addresses{
        {"ulpbench_work_item", address_of(work_item)},
        {"ulpbench_barrier", address_of(+[](int site) { group().barrier(site); })},
        {"ulpbench_counted_barrier",
         address_of(+[](unsigned number, unsigned count, bool waits, int site) {
             group().counted_barrier(number, count, waits, site);
         })},
        {"ulpbench_grid_barrier", address_of(+[](int site) { group().grid_barrier(site); })},
        {"ulpbench_meet",
         address_of(+[](LaneMask mask, int site) { return group().meet(mask, site); })},
        {"ulpbench_yield", address_of(+[](int site) { group().yield(site); })},
        {"ulpbench_refuse", address_of(refuse)},
        {"ulpbench_run_team", address_of(run_team)}};
    addresses.merge(watch_primitives());
    return addresses;
}

} // namespace

const std::map<std::string, void*>& primitive_addresses() {
    static const std::map<std::string, void*> addresses = all_primitives();
    return addresses;
}

void stop_for_cost() {
    group().fail(std::make_exception_ptr(TooCostly()));
}

const FormatCalls& calls_for(Format format) {
    return *with_format(format, [](auto known) { return &format_calls<known()>; });
}

void read_shadow(Context* context, const void* address, std::size_t bytes, std::byte* shadow) {
    context->shadow->read(address, bytes, shadow);
}

void write_shadow(Context* context, const void* address, std::size_t bytes,
                  const std::byte* shadow) {
    context->shadow->write(address, bytes, shadow);
}

void clear_shadow(Context* context, const void* address, std::size_t bytes) {
    context->shadow->clear(address, bytes);
}

void copy_shadow(Context* context, const void* to, const void* from, std::size_t bytes) {
    context->shadow->copy(to, from, bytes);
}

void note_narrowed(Context* context, int happened, int site) {
    if (happened != 0 && !context->sites[site].narrowed.load(std::memory_order_relaxed)) {
        context->sites[site].narrowed = true;
    }
}

Wide compute_directed(WideFunction function, Rounding rounding, Wide x, Wide y, Wide z, Wide w) {
    const int before = std::fegetround();
    std::fesetround(rounding == Rounding::up     ? FE_UPWARD
                    : rounding == Rounding::down ? FE_DOWNWARD
                                                 : FE_TOWARDZERO);
    const Wide result = function(x, y, z, w);
    std::fesetround(before);
    return result;
}

} // namespace ulpbench::engine
