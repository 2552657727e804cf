ulpbench_test(comparison PRIVATE ulpbench::report)
