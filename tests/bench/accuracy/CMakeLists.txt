ulpbench_benchmark(accuracy PRIVATE ulpbench::accuracy)
