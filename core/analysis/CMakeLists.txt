ulpbench_library(analysis PUBLIC ulpbench::results)
