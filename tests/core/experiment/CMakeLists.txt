ulpbench_test(experiment PRIVATE ulpbench::engine)
add_dependencies(test_experiment ulpbench_emulator)
