# The system's loader, not the one that a CUDA Toolkit brings.
find_library(OPENCL_LOADER OpenCL REQUIRED)

ulpbench_module(opencl PRIVATE ulpbench::engine ${OPENCL_LOADER})

add_subdirectory(no_binaries)
add_dependencies(ulpbench_opencl ulpbench_no_binaries)
