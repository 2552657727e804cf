ulpbench_library(measure FOLDERS jobs
                 PUBLIC ulpbench::accuracy ulpbench::backends ulpbench::faults ulpbench::mend
                        ulpbench::reference ulpbench::trace)
