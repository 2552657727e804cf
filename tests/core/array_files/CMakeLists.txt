ulpbench_test(array_files PRIVATE ulpbench::arrays)
