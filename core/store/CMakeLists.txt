find_package(SQLiteCpp REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

ulpbench_library(store PUBLIC ulpbench::results PRIVATE SQLiteCpp ${ZSTD_LIBRARY})
