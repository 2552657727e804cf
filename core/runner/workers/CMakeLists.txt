ulpbench_library(workers PUBLIC ulpbench::results PRIVATE ulpbench::backend_list)
