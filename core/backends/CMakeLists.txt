ulpbench_library(backends FOLDERS host PUBLIC ulpbench::experiment)

# Each back end is a module, so that a missing driver costs only its own devices.
add_subdirectory(cpu)
add_subdirectory(opencl)
add_subdirectory(cuda)
