// The functions that compiled kernels call. None of them throws.
#pragma once

#include "core/engine/arithmetic/functions.h"
#include "core/engine/runtime/context.h"

#include <map>

namespace ulpbench::engine {

/// The primitives of resources/engine that are functions, by name.
const std::map<std::string, void*>& primitive_addresses();

/// Ends the run when the thread's cost has passed its allowance.
void stop_for_cost();

/// The calls for one format. Shadows are passed in memory.
struct FormatCalls {
    Wide (*extend)(Bits bits);
    Bits (*round)(Wide value);
    Bits (*round_as)(Wide value, Rounding rounding, int saturate);
    Wide (*next_after)(Wide from, Wide towards);
    Wide (*decode)(Context* context, Bits bits, const std::byte* shadow, int site);
    void (*encode)(Context* context, Wide value, std::byte* shadow);
    Wide (*load)(Context* context, const void* address, int site);
    void (*store)(Context* context, void* address, Wide value);
};

const FormatCalls& calls_for(Format format);

void read_shadow(Context* context, const void* address, std::size_t bytes, std::byte* shadow);
void write_shadow(Context* context, const void* address, std::size_t bytes,
                  const std::byte* shadow);
void clear_shadow(Context* context, const void* address, std::size_t bytes);
void copy_shadow(Context* context, const void* to, const void* from, std::size_t bytes);
void note_narrowed(Context* context, int happened, int site);

/// Also rounds the binary128 result that way, so that rounding it again gives the right answer.
Wide compute_directed(WideFunction function, Rounding rounding, Wide x, Wide y, Wide z, Wide w);

} // namespace ulpbench::engine
