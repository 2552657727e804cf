ulpbench_test(source PRIVATE ulpbench::source $<TARGET_NAME_IF_EXISTS:ulpbench::nvrtc>)
