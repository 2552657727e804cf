find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

ulpbench_library(base PUBLIC fmt::fmt Threads::Threads PRIVATE ${XXHASH_LIBRARY} ${CMAKE_DL_LIBS})
target_compile_definitions(ulpbench_base PRIVATE "ULPBENCH_VERSION=\"${PROJECT_VERSION}\"")
