ulpbench_library(report PUBLIC ulpbench::analysis ulpbench::store)
