# libtiming itself: the recorder, and all that turns its timings into a file.
timing_sources(sources)
add_library(timing_output OBJECT ${sources})
target_link_libraries(timing_output PRIVATE timing_headers fmt::fmt)
set_source_files_properties(writer_process.cpp PROPERTIES COMPILE_DEFINITIONS
  "TIMING_WRITER=\"libtiming/timing-writer\";TIMING_BUILT_IN=\"${CMAKE_LIBRARY_OUTPUT_DIRECTORY}\";TIMING_INSTALLED_IN=\"${CMAKE_INSTALL_FULL_LIBDIR}\"")

set(objects $<TARGET_OBJECTS:timing_record> $<TARGET_OBJECTS:timing_output>)
set(parts timing_text timing_analysis timing_snapshot timing_files timing_profile)

timing_shared_library(timing timing ${objects})
target_link_libraries(timing PUBLIC timing_headers PRIVATE ${parts} Threads::Threads ${CMAKE_DL_LIBS})

list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
get_target_property(fmt_library fmt::fmt LOCATION)
add_library(timing_static STATIC ${objects} ${parts})
set_target_properties(timing_static PROPERTIES OUTPUT_NAME timing)
target_link_libraries(timing_static PUBLIC timing_headers
  INTERFACE "${fmt_library}" -pthread ${CMAKE_DL_LIBS} stdc++ m)
timing_export(timing_static timing_static)

add_executable(timing-writer writer/main.cpp)
target_link_libraries(timing-writer PRIVATE timing_hdf5 timing_snapshot timing_files timing_text)
set_target_properties(timing-writer PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libtiming" INSTALL_RPATH "$ORIGIN/..")
install(TARGETS timing-writer DESTINATION "${CMAKE_INSTALL_LIBDIR}/libtiming")
add_dependencies(timing timing-writer)
add_dependencies(timing_static timing-writer)
