ulpbench_library(timing PUBLIC ulpbench::results)
