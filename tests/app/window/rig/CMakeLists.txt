find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

ulpbench_library(window_rig PUBLIC ulpbench::window ulpbench::test_support Qt6::Test Qt6::Svg)
target_compile_options(ulpbench_window_rig PRIVATE -O0)
