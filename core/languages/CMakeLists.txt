ulpbench_library(languages FOLDERS cpp cuda opencl PUBLIC ulpbench::source)
