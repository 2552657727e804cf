ulpbench_library(probe PRIVATE ulpbench::backends)
