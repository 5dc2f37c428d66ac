option(TIMING_STATIC_HDF5 "Link HDF5 statically where it has an archive, to start faster" ON)

find_package(HDF5 1.10.3 REQUIRED COMPONENTS C)
timing_part(timing_hdf5 timing_profile)
target_link_libraries(timing_hdf5 PRIVATE fmt::fmt HDF5::HDF5)
