find_package(Boost REQUIRED COMPONENTS context)

ulpbench_library(reference FOLDERS widening PUBLIC ulpbench::backends PRIVATE Boost::context)
