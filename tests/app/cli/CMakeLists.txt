ulpbench_test(cli PRIVATE ulpbench::results)
add_dependencies(test_cli ulpbench-cli)
