ulpbench_library(source PUBLIC ulpbench::results)
