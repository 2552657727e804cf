ulpbench_test(measure PRIVATE ulpbench::runner)
add_dependencies(test_measure ulpbench-worker)
