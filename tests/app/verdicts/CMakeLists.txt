ulpbench_test(verdicts PRIVATE ulpbench::results)
add_dependencies(test_verdicts ulpbench-cli)
