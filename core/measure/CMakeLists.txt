ulpbench_library(measure PUBLIC ulpbench::accuracy ulpbench::backends $<TARGET_NAME_IF_EXISTS:ulpbench::reference>)
