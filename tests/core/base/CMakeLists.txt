ulpbench_test(base PRIVATE ulpbench::base)
