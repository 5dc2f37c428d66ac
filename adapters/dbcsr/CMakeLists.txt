# What `timing-summary run` preloads too.
add_library(timing_dbcsr_preload OBJECT preload/handlers.cpp preload/untimed.cpp)
target_link_libraries(timing_dbcsr_preload PRIVATE timing_headers)

if(TIMING_FORTRAN)
  timing_adapter(dbcsr timing_dbcsr.f90 fortran/report.cpp)
  target_link_libraries(timing_dbcsr PRIVATE timing_adapter_units)
  target_compile_definitions(timing_dbcsr PRIVATE HAVE_MODULE)
  timing_fortran_modules(timing_dbcsr timing/dbcsr)
else()
  timing_adapter(dbcsr)
endif()
target_link_libraries(timing_dbcsr PRIVATE timing_dbcsr_preload)
target_include_directories(timing_dbcsr PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(timing_dbcsr PUBLIC timing_headers)
install(DIRECTORY include/ TYPE INCLUDE)
