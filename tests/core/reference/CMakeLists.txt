ulpbench_test(reference PRIVATE ulpbench::reference)
