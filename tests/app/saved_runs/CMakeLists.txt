ulpbench_test(saved_runs PRIVATE ulpbench::runner SQLiteCpp)
add_dependencies(test_saved_runs ulpbench-cli)
