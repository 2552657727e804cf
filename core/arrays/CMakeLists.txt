find_path(FAST_FLOAT_INCLUDE fast_float/fast_float.h REQUIRED)

ulpbench_library(arrays FOLDERS files PUBLIC ulpbench::base quadmath)
target_include_directories(ulpbench_arrays SYSTEM PRIVATE ${FAST_FLOAT_INCLUDE})
