ulpbench_test(saved_runs PRIVATE ulpbench::runner)
add_dependencies(test_saved_runs ulpbench-cli)
