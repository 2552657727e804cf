ulpbench_benchmark(soak PRIVATE ulpbench::runner ulpbench::test_support)
