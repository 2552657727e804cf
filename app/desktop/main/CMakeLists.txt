ulpbench_program(ulpbench PRIVATE ulpbench::window)
