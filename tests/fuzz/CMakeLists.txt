# Without libFuzzer it is still compiled, so that it keeps up with the code.
if(ULPBENCH_FUZZ)
    add_executable(fuzz_parsers)
    target_link_options(fuzz_parsers PRIVATE -fsanitize=fuzzer)
else()
    add_library(fuzz_parsers OBJECT)
    target_compile_options(fuzz_parsers PRIVATE -O0)
endif()
ulpbench_fill(fuzz_parsers PRIVATE ulpbench::analysis ulpbench::reference ulpbench::store
                                   ulpbench::test_support)
