ulpbench_benchmark(array_files PRIVATE ulpbench::arrays)
