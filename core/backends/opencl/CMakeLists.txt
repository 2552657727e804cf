# The system's loader, not the one that a CUDA Toolkit brings.
find_library(OPENCL_LOADER OpenCL REQUIRED)

ulpbench_module(opencl PRIVATE ulpbench::engine ${OPENCL_LOADER})
