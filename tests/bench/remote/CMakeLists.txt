ulpbench_benchmark(remote PRIVATE ulpbench::runner ulpbench::test_support)
add_dependencies(bench_remote ulpbench-worker)
