ulpbench_benchmark(cache PRIVATE ulpbench::test_support)
