# Settings and helpers that all targets share.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The build folder has the layout of an installation, so that the parts find each other in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR}")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR}")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR}")
file(RELATIVE_PATH TIMING_BIN_TO_LIB "/${CMAKE_INSTALL_BINDIR}" "/${CMAKE_INSTALL_LIBDIR}")
set(CMAKE_INSTALL_RPATH "$ORIGIN" "$ORIGIN/${TIMING_BIN_TO_LIB}")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

include_directories("${PROJECT_SOURCE_DIR}")
add_compile_options(-Wall -Wextra "$<$<COMPILE_LANGUAGE:C,CXX>:-Wpedantic;-Wshadow>")
if(TIMING_WERROR)
  add_compile_options(-Werror)
endif()
if(TIMING_SANITIZE)
  add_compile_options(-fsanitize=${TIMING_SANITIZE} -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=${TIMING_SANITIZE})
endif()

# timing_sources(<variable> [<folder>]): the C++ files of a folder, by default the current one.
function(timing_sources variable)
  file(GLOB found CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${ARGN}/*.cpp")
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

# timing_add_subdirectories(): every folder below this one that has a CMakeLists.txt.
function(timing_add_subdirectories)
  file(GLOB lists CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*/CMakeLists.txt")
  foreach(list IN LISTS lists)
    get_filename_component(folder "${list}" DIRECTORY)
    add_subdirectory("${folder}")
  endforeach()
endfunction()

# timing_part(<name> <libraries>...): the current folder as an internal static library.
function(timing_part name)
  timing_sources(sources)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
  set_target_properties(${name} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()
