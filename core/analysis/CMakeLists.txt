ulpbench_library(analysis FOLDERS compare plots summary tables
                 PUBLIC ulpbench::results PRIVATE ulpbench::backend_list ulpbench::timing)
