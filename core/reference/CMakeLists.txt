ulpbench_library(reference FOLDERS providers PUBLIC ulpbench::engine PRIVATE ulpbench::accuracy)
