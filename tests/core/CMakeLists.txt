ulpbench_add_folders()
