// MPI for a world of one rank, which is what the engine runs. Data is only ever copied, so wide
// values follow it. A function that is not here fails to compile, and the kernel is not widened.
#pragma once
#pragma clang system_header

#include "../../primitives.h"

#define MPI_VERSION 3
#define MPI_SUBVERSION 1

/// The lowest byte tells types apart, and the rest is the extent in bytes. So only those whose
/// bytes lie side by side can be made.
typedef long MPI_Datatype;
typedef long MPI_Aint;
typedef int MPI_Op;
typedef int MPI_Info;

/// 0 is none. Above the lowest bit, each axis of a Cartesian grid has one that says it wraps round.
/// The upper half is the context: a message is received only in the one that it was sent in.
typedef long MPI_Comm;

struct MPI_Status {
    int MPI_SOURCE;
    int MPI_TAG;
    int MPI_ERROR;
    long ulpbench_bytes;
};

namespace ulpbench::mpi {

/// A send that no receive has taken yet, or a receive that no send has met.
struct Message {
    bool is_receive;
    bool is_done;
    char* data;
    long bytes;
    int source;
    int tag;
    MPI_Comm context;
    Message* next;
};

constexpr MPI_Datatype basic_type(long extent, int which) {
    return extent << 8 | which;
}

/// Of a pair whose 16 bytes have 4 of padding.
constexpr int padded = 0x80;

} // namespace ulpbench::mpi

typedef ulpbench::mpi::Message* MPI_Request;
typedef void MPI_User_function(void*, void*, int*, MPI_Datatype*);

// clang-format off
enum : long {
    MPI_BYTE = ulpbench::mpi::basic_type(1, 0), MPI_CHAR, MPI_SIGNED_CHAR, MPI_UNSIGNED_CHAR,
    MPI_C_BOOL, MPI_CXX_BOOL, MPI_INT8_T, MPI_UINT8_T,
    MPI_SHORT = ulpbench::mpi::basic_type(2, 0), MPI_UNSIGNED_SHORT, MPI_INT16_T, MPI_UINT16_T,
    MPI_INT = ulpbench::mpi::basic_type(4, 0), MPI_UNSIGNED, MPI_INT32_T, MPI_UINT32_T, MPI_FLOAT,
    MPI_LONG = ulpbench::mpi::basic_type(8, 0), MPI_UNSIGNED_LONG, MPI_LONG_LONG,
    MPI_UNSIGNED_LONG_LONG, MPI_INT64_T, MPI_UINT64_T, MPI_DOUBLE, MPI_2INT, MPI_FLOAT_INT,
    MPI_C_FLOAT_COMPLEX, MPI_CXX_FLOAT_COMPLEX,
    MPI_LONG_DOUBLE = ulpbench::mpi::basic_type(16, 0), MPI_C_DOUBLE_COMPLEX,
    MPI_CXX_DOUBLE_COMPLEX,
    MPI_DOUBLE_INT = ulpbench::mpi::basic_type(16, ulpbench::mpi::padded), MPI_LONG_INT,
    MPI_LONG_LONG_INT = MPI_LONG_LONG, MPI_DATATYPE_NULL = 0
};
enum : long { MPI_COMM_NULL = 0, MPI_COMM_WORLD = 1, MPI_COMM_SELF = 1L << 32 | 1 };
enum { MPI_OP_NULL, MPI_SUM, MPI_PROD, MPI_MAX, MPI_MIN, MPI_MAXLOC, MPI_MINLOC, MPI_LAND, MPI_LOR, MPI_LXOR, MPI_BAND, MPI_BOR, MPI_BXOR };
enum { MPI_SUCCESS = 0, MPI_INFO_NULL = 0, MPI_COMM_TYPE_SHARED = 0,
       MPI_ANY_SOURCE = -1, MPI_ANY_TAG = -1, MPI_PROC_NULL = -2, MPI_UNDEFINED = -32766 };
// clang-format on
#define MPI_IN_PLACE ((void*)1)
#define MPI_STATUS_IGNORE ((MPI_Status*)0)
#define MPI_STATUSES_IGNORE ((MPI_Status*)0)
#define MPI_REQUEST_NULL ((MPI_Request)0)

namespace ulpbench::mpi {

inline Message* pending = nullptr;
inline long last_context = MPI_COMM_SELF >> 32;

template <class T, class Value>
int give(T* place, Value value) {
    *place = value;
    return MPI_SUCCESS;
}

inline long span(long count, MPI_Datatype type) {
    return count * (type >> 8);
}

inline long data_bytes(MPI_Datatype type) {
    return (type & padded) != 0 ? span(3, type) / 4 : span(1, type);
}

inline long count_in(long bytes, MPI_Datatype type) {
    const long extent = span(1, type);
    return extent == 0 ? 0 : bytes % extent == 0 ? bytes / extent : long{MPI_UNDEFINED};
}

/// With the grid of `old`, if that has one.
inline MPI_Comm new_context(MPI_Comm old = MPI_COMM_WORLD) {
    return ++last_context << 32 | (old & 0xFFFFFFFF);
}

inline MPI_Comm part_of_world(int colour) {
    return colour == MPI_UNDEFINED ? MPI_Comm{MPI_COMM_NULL} : new_context();
}

inline void require_own(int rank) {
    if (rank != 0) {
        ulpbench_refuse("it needs more than one rank");
    }
}

/// Offsets count bytes.
inline int copy(const void* from, long from_offset, void* to, long to_offset, long bytes,
                int root = 0) {
    require_own(root);
    if (from != MPI_IN_PLACE && to != MPI_IN_PLACE) {
        __builtin_memmove(static_cast<char*>(to) + to_offset,
                          static_cast<const char*>(from) + from_offset, bytes);
    }
    return MPI_SUCCESS;
}

/// A send is buffered, so that a rank can send to itself before it receives.
inline Message* post(bool is_receive, const void* data, long bytes, int rank, int tag,
                     MPI_Comm context) {
    if (rank == MPI_PROC_NULL) {
        return new Message{is_receive, true, nullptr, 0, rank, MPI_ANY_TAG, context, nullptr};
    }
    Message* const own =
        new Message{is_receive, false, (char*)data, bytes, 0, tag, context, nullptr};
    require_own(rank == MPI_ANY_SOURCE ? 0 : rank);
    Message** link = &pending;
    for (; *link != nullptr; link = &(*link)->next) {
        Message* const other = *link;
        if (other->is_receive != is_receive && other->context == context &&
            (other->tag == tag || other->tag == MPI_ANY_TAG || tag == MPI_ANY_TAG)) {
            const Message& sent = is_receive ? *other : *own;
            Message& received = is_receive ? *own : *other;
            if (sent.bytes > received.bytes) {
                ulpbench_refuse("it sends more than the receiver has room for");
            }
            copy(sent.data, 0, received.data, 0, received.bytes = sent.bytes);
            received.tag = sent.tag;
            own->is_done = other->is_done = true;
            *link = other->next;
            return own;
        }
    }
    if (!is_receive) {
        own->data = new char[bytes];
        copy(data, 0, own->data, 0, bytes);
    }
    return *link = own;
}

inline int wait_for(const Message* message, MPI_Status* status) {
    if (message != nullptr && message->is_receive && !message->is_done) {
        ulpbench_refuse("it waits for a message from another rank");
    }
    if (status != nullptr) {
        *status = message == nullptr
                      ? MPI_Status{MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_SUCCESS, 0}
                      : MPI_Status{message->source, message->tag, MPI_SUCCESS, message->bytes};
    }
    return MPI_SUCCESS;
}

} // namespace ulpbench::mpi

#include "../mpi_functions.h"
