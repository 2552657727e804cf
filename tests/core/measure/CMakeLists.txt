ulpbench_test(measure PRIVATE ulpbench::inspect)
add_dependencies(test_measure ulpbench-cli ulpbench-worker)
