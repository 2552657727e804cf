ulpbench_library(arrays PUBLIC ulpbench::base quadmath)
