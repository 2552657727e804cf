find_library(MPFR_LIBRARY mpfr REQUIRED)

ulpbench_test(accuracy PRIVATE ulpbench::accuracy rapidcheck ${MPFR_LIBRARY})
