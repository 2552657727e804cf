ulpbench_test(timing PRIVATE ulpbench::timing)
