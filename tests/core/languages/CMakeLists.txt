ulpbench_test(languages PRIVATE ulpbench::engine)
add_dependencies(test_languages ulpbench_emulator)
