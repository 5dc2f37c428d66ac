# Settings and helpers that all targets share.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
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
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)

include_directories("${PROJECT_SOURCE_DIR}")
add_compile_options(-Wall -Wextra "$<$<COMPILE_LANGUAGE:C,CXX>:-Wpedantic;-Wshadow>")
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-ffunction-sections;-fno-plt>")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 warns of its own std::string, in "text" + std::move(string).
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict>)
endif()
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

# timing_export(<target> <name>): installs a library that programs link as timing::<name>.
function(timing_export target name)
  add_library(timing::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS ${target} EXPORT timing)
endfunction()

# timing_shared_library(<target> <name> <sources>...): a shared library that exports only what is
# marked for it. It is never unloaded, because threads and exit handlers run its code.
function(timing_shared_library target name)
  add_library(${target} SHARED ${ARGN})
  set_target_properties(${target} PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  target_link_options(${target} PRIVATE LINKER:-z,nodelete LINKER:--gc-sections
    LINKER:--exclude-libs,ALL "LINKER:--version-script=${PROJECT_BINARY_DIR}/exports.map")
  timing_export(${target} ${name})
endfunction()
configure_file("${CMAKE_CURRENT_LIST_DIR}/exports.map.in" "${PROJECT_BINARY_DIR}/exports.map")

# timing_fortran_modules(<target> <folder>): its module files go to include/<folder>.
function(timing_fortran_modules target folder)
  set(modules "${PROJECT_BINARY_DIR}/modules/${target}")
  file(MAKE_DIRECTORY "${modules}")
  set_target_properties(${target} PROPERTIES Fortran_MODULE_DIRECTORY "${modules}")
  target_include_directories(${target} INTERFACE
    "$<BUILD_INTERFACE:$<$<COMPILE_LANGUAGE:Fortran>:${modules}>>"
    "$<INSTALL_INTERFACE:$<$<COMPILE_LANGUAGE:Fortran>:$<INSTALL_PREFIX>/${CMAKE_INSTALL_INCLUDEDIR}/${folder}>>")
  install(DIRECTORY "${modules}/" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/${folder}"
    FILES_MATCHING PATTERN "*.mod")
endfunction()
