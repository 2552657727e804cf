ulpbench_program(ulpbench-worker PRIVATE ulpbench::measure ulpbench::probe ulpbench::remote)
ulpbench_forbid_links(ulpbench-worker ulpbench::store ulpbench::analysis)

get_property(modules GLOBAL PROPERTY ulpbench_modules)
add_dependencies(ulpbench-worker ${modules})
