find_package(Python3 REQUIRED COMPONENTS Interpreter)

# Two mutants of each kind: every one whose output is past its limit must fail.
add_test(NAME mutants
    COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/mutants.py"
            $<TARGET_FILE:ulpbench-cli> --each 2 --beside-only)
set_tests_properties(mutants PROPERTIES TIMEOUT 900)
