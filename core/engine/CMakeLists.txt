ulpbench_library(engine PUBLIC ulpbench::backends)

add_subdirectory(module)
