// The functions of include/mpi.h.
#pragma once
#pragma clang system_header

// clang-format off
#define ULPBENCH_MPI(name, parameters, ...) \
    inline int MPI_##name parameters { using namespace ulpbench::mpi; return (void)(__VA_ARGS__), MPI_SUCCESS; }

ULPBENCH_MPI(Initialized, (int* flag), give(flag, 1))
ULPBENCH_MPI(Finalized, (int* flag), give(flag, 0))
ULPBENCH_MPI(Abort, (MPI_Comm, int), ulpbench_refuse("it calls MPI_Abort on one rank"))
ULPBENCH_MPI(Comm_rank, (MPI_Comm, int* rank), give(rank, 0))
ULPBENCH_MPI(Comm_size, (MPI_Comm, int* size), give(size, 1))
ULPBENCH_MPI(Comm_dup, (MPI_Comm old, MPI_Comm* made), give(made, new_context(old)))
ULPBENCH_MPI(Comm_split, (MPI_Comm, int colour, int, MPI_Comm* made), give(made, part_of_world(colour)))
ULPBENCH_MPI(Comm_split_type, (MPI_Comm, int kind, int, MPI_Info, MPI_Comm* made), give(made, part_of_world(kind)))
ULPBENCH_MPI(Comm_free, (MPI_Comm* old), give(old, MPI_COMM_NULL))
ULPBENCH_MPI(Type_size, (MPI_Datatype type, int* bytes), give(bytes, data_bytes(type)))
ULPBENCH_MPI(Type_contiguous, (int count, MPI_Datatype old, MPI_Datatype* made), give(made, basic_type(span(count, old), (old & padded) | 0x7F)))
ULPBENCH_MPI(Type_commit, (MPI_Datatype*), 0)
ULPBENCH_MPI(Type_free, (MPI_Datatype* old), give(old, MPI_DATATYPE_NULL))
ULPBENCH_MPI(Op_create, (MPI_User_function*, int, MPI_Op* made), give(made, int(MPI_SUM)))
ULPBENCH_MPI(Op_free, (MPI_Op* old), give(old, MPI_OP_NULL))
ULPBENCH_MPI(Get_count, (const MPI_Status* status, MPI_Datatype type, int* count), give(count, count_in(status->ulpbench_bytes, type)))

/// A reference must not depend on the clock.
inline double MPI_Wtime() { return 0; }

ULPBENCH_MPI(Barrier, (MPI_Comm), 0)
ULPBENCH_MPI(Bcast, (void*, int, MPI_Datatype, int root, MPI_Comm), require_own(root))
ULPBENCH_MPI(Reduce, (const void* from, void* to, int count, MPI_Datatype type, MPI_Op, int root, MPI_Comm), copy(from, 0, to, 0, span(count, type), root))
ULPBENCH_MPI(Allreduce, (const void* from, void* to, int count, MPI_Datatype type, MPI_Op, MPI_Comm), copy(from, 0, to, 0, span(count, type)))
ULPBENCH_MPI(Iallreduce, (const void* from, void* to, int count, MPI_Datatype type, MPI_Op, MPI_Comm, MPI_Request* request), copy(from, 0, to, 0, span(count, type)), *request = nullptr)
ULPBENCH_MPI(Scan, (const void* from, void* to, int count, MPI_Datatype type, MPI_Op, MPI_Comm), copy(from, 0, to, 0, span(count, type)))
ULPBENCH_MPI(Exscan, (const void*, void*, int, MPI_Datatype, MPI_Op, MPI_Comm), 0)
ULPBENCH_MPI(Reduce_scatter_block, (const void* from, void* to, int count, MPI_Datatype type, MPI_Op, MPI_Comm), copy(from, 0, to, 0, span(count, type)))
ULPBENCH_MPI(Reduce_scatter, (const void* from, void* to, const int* counts, MPI_Datatype type, MPI_Op, MPI_Comm), copy(from, 0, to, 0, span(*counts, type)))
ULPBENCH_MPI(Gather, (const void* from, int count, MPI_Datatype type, void* to, int, MPI_Datatype, int root, MPI_Comm), copy(from, 0, to, 0, span(count, type), root))
ULPBENCH_MPI(Scatter, (const void* from, int count, MPI_Datatype type, void* to, int, MPI_Datatype, int root, MPI_Comm), copy(from, 0, to, 0, span(count, type), root))
ULPBENCH_MPI(Allgather, (const void* from, int count, MPI_Datatype type, void* to, int, MPI_Datatype, MPI_Comm), copy(from, 0, to, 0, span(count, type)))
ULPBENCH_MPI(Alltoall, (const void* from, int count, MPI_Datatype type, void* to, int, MPI_Datatype, MPI_Comm), copy(from, 0, to, 0, span(count, type)))
ULPBENCH_MPI(Gatherv, (const void* from, int count, MPI_Datatype type, void* to, const int*, const int* starts, MPI_Datatype taken, int root, MPI_Comm), copy(from, 0, to, span(*starts, taken), span(count, type), root))
ULPBENCH_MPI(Allgatherv, (const void* from, int count, MPI_Datatype type, void* to, const int*, const int* starts, MPI_Datatype taken, MPI_Comm), copy(from, 0, to, span(*starts, taken), span(count, type)))
ULPBENCH_MPI(Scatterv, (const void* from, const int* counts, const int* starts, MPI_Datatype type, void* to, int, MPI_Datatype, int root, MPI_Comm), copy(from, span(*starts, type), to, 0, span(*counts, type), root))
ULPBENCH_MPI(Alltoallv, (const void* from, const int* counts, const int* starts, MPI_Datatype type, void* to, const int*, const int* places, MPI_Datatype taken, MPI_Comm), from == MPI_IN_PLACE || copy(from, span(*starts, type), to, span(*places, taken), span(*counts, type)))

ULPBENCH_MPI(Isend, (const void* data, int count, MPI_Datatype type, int rank, int tag, MPI_Comm context, MPI_Request* request), *request = post(false, data, span(count, type), rank, tag, context))
ULPBENCH_MPI(Irecv, (void* data, int count, MPI_Datatype type, int rank, int tag, MPI_Comm context, MPI_Request* request), *request = post(true, data, span(count, type), rank, tag, context))
ULPBENCH_MPI(Send, (const void* data, int count, MPI_Datatype type, int rank, int tag, MPI_Comm context), post(false, data, span(count, type), rank, tag, context))
ULPBENCH_MPI(Recv, (void* data, int count, MPI_Datatype type, int rank, int tag, MPI_Comm context, MPI_Status* status), wait_for(post(true, data, span(count, type), rank, tag, context), status))
ULPBENCH_MPI(Sendrecv, (const void* from, int count, MPI_Datatype type, int target, int tag, void* to, int room, MPI_Datatype taken, int origin, int wanted, MPI_Comm context, MPI_Status* status), post(false, from, span(count, type), target, tag, context), wait_for(post(true, to, span(room, taken), origin, wanted, context), status))
ULPBENCH_MPI(Sendrecv_replace, (void* data, int count, MPI_Datatype type, int target, int tag, int origin, int wanted, MPI_Comm context, MPI_Status* status), post(false, data, span(count, type), target, tag, context), wait_for(post(true, data, span(count, type), origin, wanted, context), status))
ULPBENCH_MPI(Wait, (MPI_Request* request, MPI_Status* status), wait_for(*request, status), *request = nullptr)
#undef ULPBENCH_MPI
// clang-format on

inline int MPI_Waitall(int count, MPI_Request* requests, MPI_Status* statuses) {
    for (int index = 0; index < count; ++index) {
        MPI_Wait(requests + index, statuses != nullptr ? statuses + index : nullptr);
    }
    return MPI_SUCCESS;
}

inline int MPI_Dims_create(int, int axes, int* sizes) {
    for (int axis = 0; axis < axes; ++axis) {
        sizes[axis] = sizes[axis] == 0 ? 1 : sizes[axis];
    }
    return MPI_SUCCESS;
}

inline int MPI_Cart_create(MPI_Comm, int axes, const int* sizes, const int* wraps, int,
                           MPI_Comm* made) {
    *made = ulpbench::mpi::new_context();
    for (int axis = 0; axis < axes; ++axis) {
        ulpbench::mpi::require_own(sizes[axis] - 1);
        *made |= (wraps[axis] != 0) << (axis + 1);
    }
    return MPI_SUCCESS;
}

inline int MPI_Cart_coords(MPI_Comm, int, int axes, int* place) {
    for (int axis = 0; axis < axes; ++axis) {
        place[axis] = 0;
    }
    return MPI_SUCCESS;
}

inline int MPI_Cart_rank(MPI_Comm, const int*, int* rank) {
    return ulpbench::mpi::give(rank, 0);
}

inline int MPI_Cart_shift(MPI_Comm grid, int axis, int by, int* origin, int* target) {
    *origin = *target = by == 0 || (grid >> (axis + 1) & 1) != 0 ? 0 : MPI_PROC_NULL;
    return MPI_SUCCESS;
}
