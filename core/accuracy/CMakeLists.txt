ulpbench_library(accuracy PUBLIC ulpbench::results)
