ulpbench_benchmark(reference PRIVATE ulpbench::reference ulpbench::test_support)
add_dependencies(bench_reference ulpbench-cli)
