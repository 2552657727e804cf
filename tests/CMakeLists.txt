find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# One folder beside bin/, so that tests find the worker and the shared files as the programs do.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")

# ulpbench_test(NAME [FOLDERS ...] [PRIVATE ...]): the GoogleTest program test_NAME.
function(ulpbench_test name)
    add_executable(test_${name})
    ulpbench_fill(test_${name} ${ARGN})
    target_link_libraries(test_${name} PRIVATE ulpbench::test_support ulpbench_test_main)
    target_compile_options(test_${name} PRIVATE -O0)
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

ulpbench_add_folders()
