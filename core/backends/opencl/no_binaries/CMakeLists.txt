ulpbench_module(no_binaries PRIVATE ${CMAKE_DL_LIBS})
