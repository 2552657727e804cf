ulpbench_library(doctor PUBLIC ulpbench::remote
                 PRIVATE ulpbench::analysis ulpbench::backend_list ulpbench::store)

add_subdirectory(probe)
