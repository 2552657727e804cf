ulpbench_test(analysis PRIVATE ulpbench::analysis)
