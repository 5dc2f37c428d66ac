timing_add_subdirectories()
