# Clients link this too, so it needs no driver, and has the traits of back ends that were not built.
ulpbench_library(backend_list HEADERS ../*/traits.h PUBLIC ulpbench::languages)
