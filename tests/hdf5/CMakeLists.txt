timing_test(hdf5 timing_hdf5 timing_libhdf5)

# The first python3 on PATH is often not the one that the system's h5py is for.
foreach(python python3 /usr/bin/python3)
  execute_process(COMMAND ${python} -c "import h5py, sys; print(sys.executable, end='')"
    RESULT_VARIABLE status OUTPUT_VARIABLE found ERROR_QUIET)
  if(status EQUAL 0)
    set(TIMING_H5PY_PYTHON "${found}")
    break()
  endif()
endforeach()
if(NOT TIMING_H5PY_PYTHON)
  message(WARNING "No python3 has h5py, so the tests that need it are skipped")
endif()
target_compile_definitions(test_hdf5 PRIVATE TIMING_H5PY_PYTHON="${TIMING_H5PY_PYTHON}")
