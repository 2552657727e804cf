ulpbench_library(probe PUBLIC ulpbench::results PRIVATE ulpbench::backends)
