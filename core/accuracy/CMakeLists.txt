ulpbench_library(accuracy PUBLIC ulpbench::results)
# GCC vectorises loops only from -O3, and their conditions only if no trap is expected.
target_compile_options(ulpbench_accuracy PRIVATE $<$<CONFIG:Release>:-O3> -fno-trapping-math)
