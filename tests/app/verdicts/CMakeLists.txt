ulpbench_test(verdicts PRIVATE ulpbench::inspect)
add_dependencies(test_verdicts ulpbench-cli)
