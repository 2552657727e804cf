// The runtime that Clang's OpenMP code calls. A team is a group of work-items, which take turns, so
// nothing needs a lock. It has as many threads as on the device, and a static loop is shared as GCC
// shares it, because a kernel may keep something for each thread.
#pragma once

#include "../primitives.h"
#include "include/omp.h"

extern "C" void ulpbench_run_team(unsigned threads, void (*body)(void*), void* data, int site = 0);

namespace ulpbench::openmp {

inline thread_local int usual_threads = ULPBENCH_HOST_THREADS;
inline thread_local int next_threads = 0;

inline int thread() {
    return static_cast<int>(ulpbench_work_item()->rank);
}

inline int threads() {
    return static_cast<int>(ulpbench_work_item()->items);
}

template <class Index, class Step>
void share_loop(int schedule, int* is_last, Index* first, Index* last, Step* stride, Step chunk) {
    constexpr int in_chunks = 33;
    constexpr int evenly = 34;
    const Index count = *last - *first + 1;
    const Index team = threads();
    const Index rank = thread();
    schedule &= 0xFFFF;
    if (schedule == in_chunks) {
        *first += rank * chunk;
        *last = *first + chunk - 1;
        *stride = team * chunk;
        *is_last = (count - 1) / chunk % team == rank;
    } else if (schedule == evenly) {
        const Index length = count / team + (rank < count % team ? 1 : 0);
        const Index start = count / team * rank + (rank < count % team ? rank : count % team);
        *is_last = length > 0 && start + length == count;
        *first += start;
        *last = *first + length - 1;
        *stride = count;
    } else if (team == 1 || schedule > 90) { // A league has one team.
        *is_last = 1;
        *stride = count;
    } else {
        ulpbench_refuse("it uses an OpenMP schedule that the engine does not know");
    }
}

/// What is left of one thread's share of a dynamic loop. Threads are dealt its chunks in turn,
/// which is one of the orders that a right kernel must allow, and the one that shows most races.
struct Hand {
    long long next;
    long long last;
    long long chunk;
    long long stride;
    int loops; ///< Each loop starts with another thread, since nothing promises the same one.
};

constexpr int most_hands = 64;
/// The last serves every team of one, which takes a whole loop at once, and any thread too many.
inline thread_local Hand hands[most_hands + 1];

inline Hand& own_hand() {
    return hands[threads() > 1 && thread() < most_hands ? thread() : most_hands];
}

inline void offer_loop(int schedule, long long first, long long last, long long chunk) {
    const bool is_ordered = (schedule & 0xFFFF) > 64;
    const int team = is_ordered ? 1 : threads() < most_hands ? threads() : most_hands;
    chunk = team == 1 ? last - first + 1 : chunk > 0 ? chunk : 1;
    const int loops = own_hand().loops;
    own_hand() = {thread() < team ? first + (thread() + loops) % team * chunk : last + 1, last,
                  chunk, team * chunk, (loops + 1) % (1 << 20)};
}

template <class Index, class Step>
int take_loop(int* is_last, Index* first, Index* last, Step* stride) {
    Hand& hand = own_hand();
    if (hand.next > hand.last) {
        return 0;
    }
    *is_last = hand.next + hand.chunk > hand.last;
    *first = hand.next;
    *last = *is_last ? hand.last : hand.next + hand.chunk - 1;
    *stride = 1;
    hand.next += hand.stride;
    return 1;
}

struct Task {
    void* shared;
    int (*run)(int, Task*);
};

} // namespace ulpbench::openmp

extern "C" {

void* malloc(unsigned long bytes);
void free(void* memory);

void ulpbench_fork_team(void (*body)(void*), void* data) {
    using namespace ulpbench::openmp;
    const int wanted = next_threads > 0 ? next_threads : usual_threads;
    next_threads = 0;
    for (int hand = 0; hand < most_hands && omp_get_level() == 0; ++hand) {
        hands[hand].loops = 0;
    }
    ulpbench_run_team(omp_get_level() > 0 ? 1 : wanted, body, data);
}

void ulpbench_fork_league(void (*body)(void*), void* data) {
    body(data);
}

#define ULPBENCH_LOOPS(suffix, Index, Step)                                                        \
    void __kmpc_for_static_init_##suffix(void*, int, int schedule, int* is_last, Index* first,     \
                                         Index* last, Step* stride, Step, Step chunk) {            \
        ulpbench::openmp::share_loop(schedule, is_last, first, last, stride, chunk);               \
    }                                                                                              \
    void __kmpc_dispatch_init_##suffix(void*, int, int schedule, Index first, Index last, Step,    \
                                       Step chunk) {                                               \
        ulpbench::openmp::offer_loop(schedule, first, last, chunk);                                \
    }                                                                                              \
    int __kmpc_dispatch_next_##suffix(void*, int, int* is_last, Index* first, Index* last,         \
                                      Step* stride) {                                              \
        return ulpbench::openmp::take_loop(is_last, first, last, stride);                          \
    }                                                                                              \
    void __kmpc_dispatch_fini_##suffix(void*, int) {}
ULPBENCH_LOOPS(4, int, int)
ULPBENCH_LOOPS(4u, unsigned, int)
ULPBENCH_LOOPS(8, long, long)
ULPBENCH_LOOPS(8u, unsigned long, long)

// clang-format off
int __kmpc_global_thread_num(void*) { return 0; }
void __kmpc_push_num_threads(void*, int, int count) { ulpbench::openmp::next_threads = count; }
void __kmpc_push_num_teams(void*, int, int, int) {}
void __kmpc_push_proc_bind(void*, int, int) {}
void __kmpc_serialized_parallel(void*, int) {
    ulpbench::openmp::next_threads = 0;
    if (ulpbench::openmp::threads() > 1) {
        ulpbench_refuse("it has a conditional parallel region inside another");
    }
}
void __kmpc_end_serialized_parallel(void*, int) {}
void __kmpc_for_static_fini(void*, int) {}
void __kmpc_dispatch_deinit(void*, int) {}
void __kmpc_barrier(void*, int) { ulpbench_counted_barrier(0, ulpbench::openmp::threads(), true); }
void __kmpc_flush(void*) { ulpbench_yield(); }
int __kmpc_single(void*, int) { return ulpbench::openmp::thread() == 0; }
void __kmpc_end_single(void*, int) {}
int __kmpc_master(void*, int) { return ulpbench::openmp::thread() == 0; }
void __kmpc_end_master(void*, int) {}
int __kmpc_masked(void*, int, int thread) { return ulpbench::openmp::thread() == thread; }
void __kmpc_end_masked(void*, int) {}
void __kmpc_critical(void*, int, void*) { ulpbench_watch_synchronisation(); }
void __kmpc_end_critical(void*, int, void*) { ulpbench_watch_synchronisation(); }
void __kmpc_ordered(void*, int) { ulpbench_watch_synchronisation(); }
void __kmpc_end_ordered(void*, int) { ulpbench_watch_synchronisation(); }
int __kmpc_reduce(void*, int, int, unsigned long, void*, void*, void*) {
    ulpbench_watch_synchronisation();
    return 1;
}
void __kmpc_end_reduce(void*, int, void*) { ulpbench_watch_synchronisation(); }
int __kmpc_reduce_nowait(void*, int, int, unsigned long, void*, void*, void*) {
    ulpbench_watch_synchronisation();
    return 1;
}
void __kmpc_end_reduce_nowait(void*, int, void*) { ulpbench_watch_synchronisation(); }
void __kmpc_taskgroup(void*, int) {}
void __kmpc_end_taskgroup(void*, int) {}
int __kmpc_omp_taskwait(void*, int) { return 0; }
void __kmpc_omp_task_begin_if0(void*, int, void*) {}
void __kmpc_omp_task_complete_if0(void*, int, void* task) { free(task); }

int omp_get_thread_num() noexcept { return ulpbench::openmp::thread(); }
int omp_get_num_threads() noexcept { return ulpbench::openmp::threads(); }
int omp_get_max_threads() noexcept { return ulpbench::openmp::usual_threads; }
int omp_get_num_procs() noexcept { return ULPBENCH_HOST_THREADS; }
int omp_in_parallel() noexcept { return ulpbench::openmp::threads() > 1; }
int omp_get_level() noexcept { return static_cast<int>(ulpbench_work_item()->dimensions); }
int omp_get_team_num() noexcept { return 0; }
int omp_get_num_teams() noexcept { return 1; }
int omp_get_num_devices() noexcept { return 0; }
int omp_get_default_device() noexcept { return 0; }
int omp_is_initial_device() noexcept { return 1; }
void omp_set_num_threads(int threads) noexcept { ulpbench::openmp::usual_threads = threads; }
void omp_set_dynamic(int) noexcept {}
void omp_init_lock(omp_lock_t* lock) noexcept { lock->held = 0; }
void omp_destroy_lock(omp_lock_t*) noexcept {}
void omp_unset_lock(omp_lock_t* lock) noexcept {
    const ulpbench::Synchronising guard;
    lock->held = 0;
}
// clang-format on

void omp_set_lock(omp_lock_t* lock) noexcept {
    const ulpbench::Synchronising guard;
    while (lock->held != 0) {
        ulpbench_yield();
    }
    lock->held = 1;
}

void* __kmpc_omp_task_alloc(void*, int, int, unsigned long bytes, unsigned long shared_bytes,
                            int (*run)(int, ulpbench::openmp::Task*)) {
    bytes = (bytes + 15) / 16 * 16;
    char* const memory = static_cast<char*>(malloc(bytes + shared_bytes));
    __builtin_memset(memory, 0, bytes);
    *reinterpret_cast<ulpbench::openmp::Task*>(memory) = {memory + bytes, run};
    return memory;
}

/// A task runs at once, which also meets all its dependences.
int __kmpc_omp_task(void*, int, ulpbench::openmp::Task* task) {
    if (ulpbench::openmp::threads() > 1) {
        ulpbench_watch_unfollowed("Races between its OpenMP tasks could not be looked for.");
    }
    task->run(0, task);
    free(task);
    return 0;
}

int __kmpc_omp_task_with_deps(void*, int, ulpbench::openmp::Task* task, int, void*, int, void*) {
    return __kmpc_omp_task(nullptr, 0, task);
}
}
