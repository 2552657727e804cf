#include "core/backends/cuda/context.h"

namespace ulpbench::cuda {

std::string identity_of(const std::vector<BoundLaunch>& launches) {
    std::string identity;
    const auto add = [&](std::span<const std::byte> bytes) {
        identity.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    };
    for (const BoundLaunch& launch : launches) {
        const Geometry& geometry = launch.geometry;
        const std::array sizes{
            geometry.global, geometry.local,
            std::array{launch.entry, geometry.shared_bytes, launch.arguments.size()}};
        add(std::as_bytes(std::span(sizes)));
        for (const BoundArgument& argument : launch.arguments) {
            auto* memory = static_cast<Memory*>(argument.buffer);
            add(memory != nullptr ? std::as_bytes(std::span(&memory->address(), 1))
                                  : std::span(argument.value));
        }
    }
    return identity;
}

bool Recording::repeats(const Work& work) {
    if (work.identity == identity_) {
        return true;
    }
    identity_ = work.identity;
    graph_.reset();
    return false;
}

CUgraphExec Recording::graph_of(const Work& work) {
    if (graph_ && work.count == count_) {
        return graph_.get();
    }
    graph_.reset();
    const std::shared_ptr<CUgraph_st> captured = capture(work);
    CUgraphExec graph = nullptr;
    api_.check(api_.cuGraphInstantiateWithFlags(&graph, captured.get(), 0));
    graph_ = {graph, api_.cuGraphExecDestroy};
    count_ = work.count;
    // Its first launch would else do this, between the events.
    api_.check(api_.cuGraphUpload(graph, nullptr));
    api_.check(api_.cuStreamSynchronize(nullptr));
    return graph;
}

std::shared_ptr<CUgraph_st> Recording::capture(const Work& work) {
    // The default stream cannot be captured.
    if (!stream_) {
        CUstream created = nullptr;
        api_.check(api_.cuStreamCreate(&created, CU_STREAM_NON_BLOCKING));
        stream_ = {created, api_.cuStreamDestroy};
    }
    api_.check(api_.cuStreamBeginCapture(stream_.get(), CU_STREAM_CAPTURE_MODE_RELAXED));
    CUgraph graph = nullptr;
    try {
        for (std::size_t index = 0; index < work.count; ++index) {
            work.enqueue(index, stream_.get());
        }
    } catch (const Error&) {
        if (api_.cuStreamEndCapture(stream_.get(), &graph) == CUDA_SUCCESS) {
            api_.cuGraphDestroy(graph);
        }
        throw;
    }
    api_.check(api_.cuStreamEndCapture(stream_.get(), &graph));
    return {graph, api_.cuGraphDestroy};
}

} // namespace ulpbench::cuda
