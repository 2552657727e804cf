# One target a folder: the linker keeps the layers apart.
ulpbench_add_folders()
