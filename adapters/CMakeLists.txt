# The adapters link what this folder defines, so it comes first.
include(shared/shared.cmake)
timing_add_subdirectories()
