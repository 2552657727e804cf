# Only the Toolkit's headers are needed here. Its libraries are opened at run time.
find_path(CUDA_INCLUDE_DIR nvrtc.h
          HINTS ENV CUDA_HOME ENV CUDA_PATH /usr/local/cuda /opt/cuda PATH_SUFFIXES include)
if(NOT CUDA_INCLUDE_DIR)
    message(STATUS "No CUDA Toolkit was found, so the CUDA back end is left out")
    return()
endif()

# NVRTC needs no GPU, so tests link to it on any machine.
add_subdirectory(nvrtc)
ulpbench_module(cuda PRIVATE ulpbench::nvrtc)
