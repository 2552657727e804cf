ulpbench_test(remote PRIVATE ulpbench::doctor)
add_dependencies(test_remote ulpbench-cli ulpbench-worker)
