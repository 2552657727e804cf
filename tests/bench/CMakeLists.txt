find_package(benchmark REQUIRED)

# ulpbench_benchmark(NAME [PRIVATE ...]): the program bench_NAME. The tests never run it.
function(ulpbench_benchmark name)
    add_executable(bench_${name})
    ulpbench_fill(bench_${name} ${ARGN})
    target_link_libraries(bench_${name} PRIVATE benchmark::benchmark)
endfunction()

ulpbench_add_folders()
