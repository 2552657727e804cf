ulpbench_library(faults PUBLIC ulpbench::reference)
