find_path(FAST_FLOAT_INCLUDE fast_float/fast_float.h REQUIRED)

ulpbench_library(arrays FOLDERS files PUBLIC ulpbench::base quadmath)
target_include_directories(ulpbench_arrays SYSTEM PRIVATE ${FAST_FLOAT_INCLUDE})
# GCC vectorises the conversions between types only from -O3.
target_compile_options(ulpbench_arrays PRIVATE $<$<CONFIG:Release>:-O3>)
