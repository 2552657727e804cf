find_package(nlohmann_json 3.11 REQUIRED)

ulpbench_library(results PUBLIC ulpbench::arrays nlohmann_json::nlohmann_json)
