ulpbench_test(own_kernels PRIVATE ulpbench::engine ulpbench::reference $<TARGET_NAME_IF_EXISTS:ulpbench::nvrtc>)
add_dependencies(test_own_kernels ulpbench-cli)
