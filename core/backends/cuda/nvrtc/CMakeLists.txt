ulpbench_library(nvrtc PUBLIC ulpbench::backends)
target_include_directories(ulpbench_nvrtc SYSTEM PUBLIC "${CUDA_INCLUDE_DIR}")
target_compile_definitions(ulpbench_nvrtc INTERFACE ULPBENCH_NVRTC)
