find_package(tomlplusplus REQUIRED)
find_library(MUPARSER_LIBRARY muparser REQUIRED)

ulpbench_library(experiment PUBLIC ulpbench::source
                 PRIVATE tomlplusplus::tomlplusplus ${MUPARSER_LIBRARY})
