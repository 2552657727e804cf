ulpbench_library(measure PUBLIC ulpbench::accuracy ulpbench::backends ulpbench::reference)
