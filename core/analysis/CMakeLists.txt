ulpbench_library(analysis PUBLIC ulpbench::results PRIVATE ulpbench::timing)
