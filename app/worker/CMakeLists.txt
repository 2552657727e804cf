ulpbench_program(ulpbench-worker PRIVATE ulpbench::measure)

get_property(modules GLOBAL PROPERTY ulpbench_modules)
add_dependencies(ulpbench-worker ${modules})
