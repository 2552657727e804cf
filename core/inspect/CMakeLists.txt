ulpbench_library(inspect PUBLIC ulpbench::runner)
