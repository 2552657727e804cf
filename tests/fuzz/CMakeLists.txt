# Without libFuzzer it is still compiled, so that it keeps up with the code.
if(ULPBENCH_FUZZ)
    add_executable(fuzz)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
else()
    add_library(fuzz OBJECT)
    target_compile_options(fuzz PRIVATE -O0)
endif()
ulpbench_fill(fuzz PRIVATE ulpbench::analysis ulpbench::reference ulpbench::store
                           ulpbench::test_support)
