ulpbench_library(remote PUBLIC ulpbench::workers)
