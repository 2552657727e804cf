ulpbench_test(source PRIVATE ulpbench::engine $<TARGET_NAME_IF_EXISTS:ulpbench::nvrtc>)
add_dependencies(test_source ulpbench_emulator)
