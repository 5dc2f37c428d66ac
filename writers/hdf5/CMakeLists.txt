include(CheckSymbolExists)
include(CMakePushCheckState)

option(TIMING_STATIC_HDF5 "Link HDF5 statically where it has an archive, to start faster" ON)

find_package(HDF5 1.10.3 REQUIRED COMPONENTS C)

# A shared HDF5 loads curl and TLS for drivers that we never use, which takes longer than writing a
# usual result. From the archive the linker takes only what we call.
set(archive ${HDF5_LIBRARIES})
list(FILTER archive INCLUDE REGEX "/libhdf5[^/]*\\.so$")
set(others ${HDF5_LIBRARIES})
list(REMOVE_ITEM others "" ${archive})
list(TRANSFORM archive REPLACE "\\.so$" ".a")
set(static_hdf5 ${archive} -Wl,--push-state,--as-needed ${others} -Wl,--pop-state)
if(TIMING_STATIC_HDF5 AND EXISTS "${archive}")
  cmake_push_check_state(RESET)
  set(CMAKE_REQUIRED_INCLUDES ${HDF5_INCLUDE_DIRS})
  set(CMAKE_REQUIRED_LIBRARIES ${static_hdf5})
  check_symbol_exists(H5Dwrite_chunk hdf5.h TIMING_HDF5_ARCHIVE_LINKS)
  cmake_pop_check_state()
endif()

add_library(timing_libhdf5 INTERFACE)
if(TIMING_STATIC_HDF5 AND EXISTS "${archive}" AND TIMING_HDF5_ARCHIVE_LINKS)
  target_include_directories(timing_libhdf5 SYSTEM INTERFACE ${HDF5_INCLUDE_DIRS})
  target_link_libraries(timing_libhdf5 INTERFACE ${static_hdf5})
else()
  target_link_libraries(timing_libhdf5 INTERFACE HDF5::HDF5)
endif()
if(HDF5_IS_PARALLEL)
  # Its header includes MPI's, though we make no parallel call.
  find_package(MPI REQUIRED COMPONENTS C)
  target_include_directories(timing_libhdf5 SYSTEM INTERFACE ${MPI_C_INCLUDE_DIRS})
endif()

# For programs only: the archive cannot go into a shared library.
timing_part(timing_hdf5 timing_profile)
target_link_libraries(timing_hdf5 PRIVATE fmt::fmt timing_libhdf5)
