find_package(doctest REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/bin")
set(CMAKE_BUILD_WITH_INSTALL_RPATH OFF)

# timing_test(<name> <libraries>...): the C++ files of the current folder as one doctest program.
function(timing_test name)
  timing_sources(sources)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE test_support ${ARGN})
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 1500)
endfunction()

timing_add_subdirectories()
