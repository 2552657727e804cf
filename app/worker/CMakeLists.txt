ulpbench_program(ulpbench-worker PRIVATE ulpbench::measure ulpbench::probe ulpbench::runner)

get_property(modules GLOBAL PROPERTY ulpbench_modules)
add_dependencies(ulpbench-worker ${modules})
