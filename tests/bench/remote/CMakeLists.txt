ulpbench_benchmark(remote PRIVATE ulpbench::inspect ulpbench::test_support)
add_dependencies(bench_remote ulpbench-worker)
