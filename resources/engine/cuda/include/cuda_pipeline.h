// The C++ interface to the copies of cuda_pipeline_primitives.h.
#ifndef _CUDA_PIPELINE_H_
#define _CUDA_PIPELINE_H_

#include "cuda_pipeline_primitives.h"

#if __has_include(<cuda_awbarrier.h>)
#include <cuda_awbarrier.h>
#endif

namespace nvcuda::experimental {

class pipeline {
public:
    pipeline() = default;
    pipeline(const pipeline&) = delete;
    pipeline& operator=(const pipeline&) = delete;

    size_t commit() {
        __pipeline_commit();
        return batches_++;
    }

    void commit_and_wait() { wait(commit()); }
    void wait(size_t batch) { __pipeline_wait_prior(batch < batches_ ? batches_ - 1 - batch : 0); }

    template <unsigned Kept>
    void wait_prior() {
        __pipeline_wait_prior(Kept);
    }

    template <class Barrier>
    void arrive_on(Barrier& barrier) {
        __pipeline_arrive_on(&barrier);
    }

private:
    size_t batches_ = 0;
};

template <size_t Length, class Element>
auto segment(Element* first) {
    return reinterpret_cast<Element(*)[Length]>(first);
}

template <class Value>
void memcpy_async(Value& to, const Value& from, pipeline&) {
    to = from;
    ulpbench_watch_copy(&to, sizeof to);
}

template <class Element, size_t Room, size_t Length>
void memcpy_async(Element (*to)[Room], const Element (*from)[Length], pipeline&) {
    for (size_t index = 0; index < Room; ++index) {
        (*to)[index] = index < Length ? (*from)[index] : Element();
    }
    ulpbench_watch_copy(to, sizeof *to);
}

} // namespace nvcuda::experimental

#endif
