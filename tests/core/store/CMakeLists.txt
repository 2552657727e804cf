ulpbench_test(store PRIVATE ulpbench::store SQLiteCpp)
