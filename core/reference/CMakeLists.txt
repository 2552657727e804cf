find_package(Boost REQUIRED COMPONENTS context)

ulpbench_library(reference FOLDERS providers widening
                 HEADERS "${PROJECT_SOURCE_DIR}/resources/preludes/wide/runtime.h"
                 PUBLIC ulpbench::backends PRIVATE Boost::context)
