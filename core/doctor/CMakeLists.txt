ulpbench_library(doctor PUBLIC ulpbench::runner)

add_subdirectory(probe)
