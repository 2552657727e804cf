ulpbench_module(cpu PRIVATE ulpbench::backends)
