ulpbench_library(trace FOLDERS hunt PUBLIC ulpbench::reference PRIVATE ulpbench::accuracy)
