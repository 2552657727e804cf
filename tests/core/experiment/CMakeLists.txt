ulpbench_test(experiment PRIVATE ulpbench::experiment)
