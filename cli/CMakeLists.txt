find_package(CLI11 REQUIRED)

timing_sources(sources)
add_executable(timing-summary ${sources})
target_compile_definitions(timing-summary PRIVATE TIMING_SUMMARY_VERSION="${PROJECT_VERSION}")
target_link_libraries(timing-summary PRIVATE CLI11::CLI11)

get_property(folders DIRECTORY "${PROJECT_SOURCE_DIR}/writers" PROPERTY SUBDIRECTORIES)
foreach(folder IN LISTS folders)
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "STATIC_LIBRARY")
      target_link_libraries(timing-summary PRIVATE ${target})
    endif()
  endforeach()
endforeach()
install(TARGETS timing-summary)

# The program writes these itself, so it must be able to run where it is built.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_custom_command(OUTPUT timing-summary.1 timing-summary.bash
    COMMAND timing-summary --man-page > timing-summary.1
    COMMAND timing-summary --bash-completion > timing-summary.bash
    DEPENDS timing-summary)
  add_custom_target(timing_summary_manual ALL DEPENDS timing-summary.1 timing-summary.bash)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/timing-summary.1"
    DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/timing-summary.bash"
    DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME timing-summary)
endif()
