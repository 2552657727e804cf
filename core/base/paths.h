// Where the programs, their shared files and the user's own files are.
#pragma once

#include "core/base/files.h"

namespace ulpbench {

/// The folder that holds bin, lib and share, found from the running program.
Path installation_folder();
Path program_path(std::string_view name);
Path module_path(std::string_view name);
/// "kernels", "preludes" or "docs".
Path shared_folder(std::string_view name);

/// $XDG_DATA_HOME/ulpbench and $XDG_CONFIG_HOME/ulpbench. Neither is created.
Path data_folder();
Path config_folder();

/// Makes the data folder if it is missing, private to the user, since it will hold their sources.
/// A failure shows when it is written to.
void make_data_folder();

/// A folder under $XDG_CACHE_HOME/ulpbench, created and private to the user.
Path cache_folder(std::string_view name);

} // namespace ulpbench
