ulpbench_library(measure FOLDERS jobs
                 PUBLIC ulpbench::accuracy ulpbench::backends ulpbench::reference)
