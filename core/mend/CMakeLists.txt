ulpbench_library(mend PUBLIC ulpbench::trace)
