ulpbench_program(ulpbench PRIVATE ulpbench::window)
add_dependencies(ulpbench ulpbench-worker)
