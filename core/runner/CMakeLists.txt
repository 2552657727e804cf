ulpbench_library(runner FOLDERS remote
                 PUBLIC ulpbench::analysis ulpbench::experiment ulpbench::store)
