ulpbench_test(remote PRIVATE ulpbench::doctor ulpbench::inspect)
add_dependencies(test_remote ulpbench-cli ulpbench-worker)
