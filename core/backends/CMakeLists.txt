ulpbench_library(backends FOLDERS host
                 HEADERS "${PROJECT_SOURCE_DIR}/resources/preludes/host_entries.h"
                 PUBLIC ulpbench::experiment ulpbench::timing)

# Each back end is a module, so that a missing driver costs only its own devices.
ulpbench_add_folders()
