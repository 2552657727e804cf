# One target a folder. A target can include only the headers of those that it links.
ulpbench_add_folders()
