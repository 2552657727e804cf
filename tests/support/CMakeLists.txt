ulpbench_library(test_support PUBLIC ulpbench::results)
target_compile_definitions(ulpbench_test_support PRIVATE
                           "ULPBENCH_SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\"")

add_library(ulpbench_test_main STATIC main/main.cpp)
target_link_libraries(ulpbench_test_main PUBLIC ulpbench::test_support GTest::gtest GTest::gmock)
