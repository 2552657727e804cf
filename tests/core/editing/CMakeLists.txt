ulpbench_test(editing PRIVATE ulpbench::experiment)
