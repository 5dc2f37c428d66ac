if(TIMING_FORTRAN)
  timing_adapter(qe mytime.f90 entry_points.f90)
  target_link_libraries(timing_qe PRIVATE timing_adapter_units)
  # QE's main programs call no clock themselves, so the linker would drop the library, and go on to
  # take QE's own clocks from its archives.
  target_link_options(timing_qe INTERFACE LINKER:--no-as-needed)
  timing_fortran_modules(timing_qe timing/qe)
endif()
