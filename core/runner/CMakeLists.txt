ulpbench_library(runner PUBLIC ulpbench::analysis ulpbench::experiment ulpbench::store)
