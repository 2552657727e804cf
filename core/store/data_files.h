// The data files that are kept with a run, so that it can be repeated when they are gone.
#pragma once

#include "core/base/files.h"
#include "core/results/run.h"

#include <functional>

namespace ulpbench {

/// The bytes of data files, by hash.
using DataContents = std::map<std::string, std::string>;

/// For all the data files of one run. Of a file that does not fit, only the hash is kept.
constexpr std::size_t kept_data_limit = std::size_t{256} << 20;

/// The files that fit the limit, taken in order.
std::vector<DataFile> keepable_data(const Snapshot& snapshot);

/// Nothing if the file has gone or changed since its hash was taken.
std::optional<std::string> read_unchanged(const DataFile& file);

using FindContents = std::function<std::optional<std::string>(const std::string& hash)>;

/// Puts the data files that `find` knows into the cache, and points the snapshot at them.
void unpack_data(Snapshot& snapshot, const FindContents& find);

} // namespace ulpbench
