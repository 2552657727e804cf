#include "core/store/data_files.h"

#include "core/base/cache.h"
#include "core/base/error.h"
#include "core/base/hash.h"

namespace ulpbench {

std::vector<DataFile> keepable_data(const Snapshot& snapshot) {
    std::vector<DataFile> files;
    std::size_t room = kept_data_limit;
    for (const DataFile& file : snapshot.data) {
        const bool repeated = std::ranges::find(files, file.hash, &DataFile::hash) != files.end();
        if (!repeated && file.bytes <= room) {
            room -= file.bytes;
            files.push_back(file);
        }
    }
    return files;
}

std::optional<std::string> read_unchanged(const DataFile& file) {
    try {
        std::string bytes = read_file(file.path, file.bytes);
        return hash_of(bytes) == file.hash ? std::optional(std::move(bytes)) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

void unpack_data(Snapshot& snapshot, const FindContents& find) {
    for (DataFile& file : snapshot.data) {
        if (const auto bytes = find(file.hash)) {
            // Named by what it holds, not by what a run from elsewhere says that it holds.
            file.path = Cache("data", 4 * kept_data_limit).store_file(*bytes);
        }
    }
}

} // namespace ulpbench
