ulpbench_benchmark(store PRIVATE ulpbench::store ulpbench::test_support SQLiteCpp)
