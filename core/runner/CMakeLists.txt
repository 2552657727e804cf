ulpbench_library(runner FOLDERS sweep tuning
                 PUBLIC ulpbench::analysis ulpbench::experiment ulpbench::remote ulpbench::store)

# A target of its own, since the relay in the worker starts workers too, and links no store.
add_subdirectory(workers)
