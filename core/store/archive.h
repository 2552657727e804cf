// .ulprun files: whole runs with their sources and data, for another store or another machine.
#pragma once

#include "core/store/data_files.h"

namespace ulpbench {

struct Archive {
    std::vector<Run> runs;
    DataContents data;
};

/// Of a run that is in no store. Its data files are read from their paths.
Archive archive_of(const Run& run);

/// Throws `data` for an archive that `read_archive` would find too large.
void write_archive(const Path& path, const Archive& archive);

/// Runs no code and writes nothing. Throws `data` for a file that is damaged, too large, of a
/// newer format or of another kind.
Archive read_archive(const Path& path);

} // namespace ulpbench
