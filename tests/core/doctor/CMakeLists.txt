ulpbench_test(doctor PRIVATE ulpbench::doctor)
add_dependencies(test_doctor ulpbench-cli ulpbench-worker)
