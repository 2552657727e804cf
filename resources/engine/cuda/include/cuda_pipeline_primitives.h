// CUDA's asynchronous copies to shared memory. A copy is done when it is asked for, which is one of
// the orders that a right kernel must allow.
#ifndef _CUDA_PIPELINE_PRIMITIVES_H_
#define _CUDA_PIPELINE_PRIMITIVES_H_

// The barriers are inline PTX, and come from the Toolkit.
#if __has_include(<cuda_awbarrier_primitives.h>)
#include <cuda_awbarrier_primitives.h>
#endif

/// The last `zeros` of the `bytes` are cleared instead.
inline void __pipeline_memcpy_async(void* to, const void* from, size_t bytes, size_t zeros = 0) {
    __builtin_memcpy(to, from, bytes - zeros);
    __builtin_memset(static_cast<char*>(to) + (bytes - zeros), 0, zeros);
    ulpbench_watch_copy(to, bytes);
}

inline void __pipeline_commit() {
    ulpbench_watch_commit();
}

inline void __pipeline_wait_prior(size_t kept) {
    ulpbench_watch_wait(kept);
}

/// This adds one to what a barrier waits for, until the copies are done.
inline void __pipeline_arrive_on(void*) {
    ulpbench_watch_wait(ulpbench::every_copy);
}

#endif
