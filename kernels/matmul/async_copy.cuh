// Copies from global to shared memory that pass through no register and that nobody waits for
// until the data is needed. Cards before sm_80 copy at once instead.
#pragma once

__device__ inline unsigned shared_address(const void* pointer) {
    return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

// Copies one value of 8 or 16 bytes; with `inside` false it reads nothing and writes zeros.
template <class Value>
__device__ inline void start_copy(Value* to, const Value* from, bool inside = true) {
#if __CUDA_ARCH__ >= 800
    if constexpr (sizeof(Value) == 16) {
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
                     :: "r"(shared_address(to)), "l"(from), "r"(inside ? 16 : 0) : "memory");
    } else {
        asm volatile("cp.async.ca.shared.global [%0], [%1], 8, %2;"
                     :: "r"(shared_address(to)), "l"(from), "r"(inside ? 8 : 0) : "memory");
    }
#else
    *to = inside ? *from : Value{};
#endif
}

// Makes a batch of the copies that this thread has started since the last batch.
__device__ inline void close_batch() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

// Returns once all but the newest `pending` batches of every thread in the block have arrived.
template <int pending>
__device__ inline void await_batches() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_group %0;" :: "n"(pending) : "memory");
#endif
    __syncthreads();
}
