# The recorder's objects. output/ completes them to libtiming.
add_library(timing_headers INTERFACE)
target_include_directories(timing_headers INTERFACE
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
install(DIRECTORY include/ TYPE INCLUDE)
timing_export(timing_headers headers)

timing_sources(record record)
timing_sources(sources sources)
timing_sources(bindings bindings)
add_library(timing_record OBJECT ${record} ${sources} ${bindings})
target_compile_definitions(timing_record PRIVATE TIMING_VERSION="${PROJECT_VERSION}")
target_link_libraries(timing_record PUBLIC timing_headers fmt::fmt)
include(sources/options.cmake OPTIONAL)

if(TIMING_FORTRAN)
  # An archive: it is a few jumps, and belongs to one compiler as its module file does.
  file(GLOB fortran CONFIGURE_DEPENDS bindings/*.f90)
  add_library(timing_fortran STATIC ${fortran})
  timing_fortran_modules(timing_fortran .)
  target_link_libraries(timing_fortran INTERFACE
    "$<IF:$<BOOL:$<TARGET_PROPERTY:TIMING_STATIC>>,timing::timing_static,timing::timing>")
  timing_export(timing_fortran fortran)
endif()
