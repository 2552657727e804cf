ulpbench_test(languages PRIVATE ulpbench::backend_list)
