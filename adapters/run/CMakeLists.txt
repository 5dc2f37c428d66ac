# libtiming_dbcsr itself is not preloaded, because its timeset could hide a program's own.
timing_adapter(run)
target_link_libraries(timing_run PRIVATE timing_dbcsr_preload)
add_dependencies(timing_run timing_drhook)

# The command's folder is added after this one.
cmake_language(DEFER DIRECTORY "${PROJECT_SOURCE_DIR}" CALL set_property
  SOURCE cli/run.cpp TARGET_DIRECTORY timing-summary
  PROPERTY COMPILE_DEFINITIONS "TIMING_BIN_TO_LIB=\"${TIMING_BIN_TO_LIB}\"")
