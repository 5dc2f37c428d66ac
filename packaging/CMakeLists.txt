# What lets others find an installation, wherever it is moved, and the packages.
include(CMakePackageConfigHelpers)

set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/timing")
install(EXPORT timing NAMESPACE timing:: FILE timingTargets.cmake DESTINATION "${config_folder}")
configure_file(timingConfig.cmake.in timingConfig.cmake @ONLY)
write_basic_package_version_file(timingConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/timingConfig.cmake"
  "${CMAKE_CURRENT_BINARY_DIR}/timingConfigVersion.cmake" DESTINATION "${config_folder}")

file(RELATIVE_PATH pkgconfig_to_include
  "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
function(timing_pkgconfig name description requires libraries)
  configure_file(timing.pc.in ${name}.pc @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${name}.pc"
    DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()
timing_pkgconfig(timing "${PROJECT_DESCRIPTION}" "" -ltiming)
if(TIMING_MPI)
  timing_pkgconfig(timing-mpi "libtiming's reduction at MPI_Finalize" timing -ltiming_mpi)
  timing_pkgconfig(timing-mpi-calls "libtiming's timing of MPI calls" timing-mpi -ltiming_mpi_calls)
endif()
if(TIMING_FORTRAN)
  timing_pkgconfig(timing-fortran "libtiming's Fortran module" timing -ltiming_fortran)
endif()

file(RELATIVE_PATH module_to_prefix
  "${CMAKE_INSTALL_FULL_DATADIR}/modulefiles/libtiming" "${CMAKE_INSTALL_PREFIX}")
configure_file(modulefile.in modulefile @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/modulefile"
  DESTINATION "${CMAKE_INSTALL_DATADIR}/modulefiles/libtiming" RENAME ${PROJECT_VERSION})
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" "${PROJECT_SOURCE_DIR}/examples" TYPE DOC
  PATTERN CMakeLists.txt EXCLUDE)
install(FILES "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/CHANGELOG.md" TYPE DOC)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_CONTACT "libtiming maintainers")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")
  include(CPack)
endif()
