# NVTX is headers only, from a CUDA toolkit or a package such as conda-forge's cuda-nvtx-dev.
find_path(TIMING_NVTX_INCLUDE_DIR nvtx3/nvToolsExt.h
  HINTS ${CUDAToolkit_ROOT} ENV CUDAToolkit_ROOT ENV CUDA_HOME ENV CUDA_PATH
  PATHS /usr/local/cuda /opt/cuda
  PATH_SUFFIXES include targets/x86_64-linux/include targets/sbsa-linux/include
  DOC "The folder that has nvtx3/nvToolsExt.h")
add_feature_info(NVTX TIMING_NVTX_INCLUDE_DIR "ranges for Nsight; needs nvtx3/nvToolsExt.h")
if(TIMING_NVTX_INCLUDE_DIR)
  target_include_directories(timing_record SYSTEM PRIVATE "${TIMING_NVTX_INCLUDE_DIR}")
  set_property(SOURCE sources/ranges.cpp APPEND PROPERTY COMPILE_DEFINITIONS TIMING_HAVE_NVTX)
endif()
