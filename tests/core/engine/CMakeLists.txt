find_library(MPFR_LIBRARY mpfr REQUIRED)
ulpbench_test(engine HEADERS "${PROJECT_SOURCE_DIR}/resources/engine/work_item.h"
              PRIVATE ulpbench::engine ${MPFR_LIBRARY})
add_dependencies(test_engine ulpbench_emulator ulpbench_opencl)
if(TARGET ulpbench_cuda)
    add_dependencies(test_engine ulpbench_cuda)
endif()
