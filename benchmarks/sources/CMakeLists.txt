add_executable(bench_gpu gpu.cpp)
target_link_libraries(bench_gpu PRIVATE bench_harness timing::timing ${CMAKE_DL_LIBS})

add_executable(bench_energy energy.cpp)
target_link_libraries(bench_energy PRIVATE bench_harness timing::timing)
