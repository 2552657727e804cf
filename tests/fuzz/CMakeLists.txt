# Without libFuzzer it is still compiled, so that it keeps up with the code.
if(ULPBENCH_FUZZ)
    # The engine's module cannot be instrumented, so its parsers are compiled here once more.
    file(GLOB engine_parsers "${PROJECT_SOURCE_DIR}/core/engine/support/ptx_*.cpp"
         "${PROJECT_SOURCE_DIR}/core/engine/spirv/*.cpp")
    add_executable(fuzz_parsers ${engine_parsers})
    set_target_properties(fuzz_parsers PROPERTIES UNITY_BUILD OFF)
    target_link_options(fuzz_parsers PRIVATE -fsanitize=fuzzer)
else()
    add_library(fuzz_parsers OBJECT)
    target_compile_options(fuzz_parsers PRIVATE -O0)
endif()
target_include_directories(fuzz_parsers PRIVATE "${PROJECT_BINARY_DIR}/include/ulpbench_emulator")
ulpbench_fill(fuzz_parsers PRIVATE ulpbench::analysis ulpbench::capture_record ulpbench::inspect
                                   ulpbench::reference ulpbench::store ulpbench::test_support)
