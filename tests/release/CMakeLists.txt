find_package(nlohmann_json 3.11 REQUIRED)

ulpbench_test(release PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(test_release PRIVATE
                           "ULPBENCH_RELEASE_TESTS=\"${CMAKE_CURRENT_SOURCE_DIR}\""
                           "ULPBENCH_BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\"")
add_dependencies(test_release ulpbench-cli)
if(ULPBENCH_DESKTOP)
    add_dependencies(test_release ulpbench)
endif()
