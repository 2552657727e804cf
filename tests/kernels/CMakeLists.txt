find_file(OCLGRIND_LIBRARY liboclgrind-rt-icd.so PATHS /usr/lib /usr/local/lib PATH_SUFFIXES oclgrind)

ulpbench_test(kernels PRIVATE ulpbench::runner ulpbench::engine)
target_compile_definitions(test_kernels PRIVATE "ULPBENCH_OCLGRIND=\"${OCLGRIND_LIBRARY}\"")
add_dependencies(test_kernels ulpbench-worker)
if(TARGET ulpbench::nvrtc)
    target_sources(test_kernels PRIVATE cuda/compile_test.cpp)
    target_link_libraries(test_kernels PRIVATE ulpbench::nvrtc)
endif()
