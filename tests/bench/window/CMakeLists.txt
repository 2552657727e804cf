if(ULPBENCH_DESKTOP)
    ulpbench_benchmark(window PRIVATE ulpbench::window_rig)
    add_dependencies(bench_window ulpbench-worker)
endif()
