// Results as the JSON that scripts read, and as the bytes that the store keeps.
#pragma once

#include "core/base/error.h"
#include "core/results/run.h"

#include <nlohmann/json_fwd.hpp>

namespace ulpbench {

using Json = nlohmann::ordered_json;

/// The public form: no samples, plots or sources. Non-finite numbers are "nan", "inf", "-inf".
Json to_json(const Point& point);
Json to_json(const Run& run);
Json to_json(const Discovery& discovery);
Json to_json(const Params& params);
Json to_json(const Error& error);
Json json_number(double value);

/// Indented, with a final newline. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& json);

/// The whole value as CBOR, for Point, Trace, Run, Snapshot, RunSettings and DeviceInfo. Keys are
/// only ever added: `decode` ignores unknown ones and leaves missing ones at their defaults.
template <class Value>
std::string encode(const Value& value);

/// Throws `protocol` for damaged bytes.
template <class Value>
Value decode(std::string_view bytes);

} // namespace ulpbench
