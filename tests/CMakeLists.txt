escapade_library(escapade_test_support support escapade_cli)

add_executable(escapade-bench bench/main.cpp bench/report.cpp bench/groups.cpp bench/cpu_baselines.cpp bench/window_group.cpp)
target_link_libraries(escapade-bench PRIVATE escapade_test_support)
set_source_files_properties(bench/cpu_baselines.cpp PROPERTIES COMPILE_OPTIONS "-O3;-ffp-contract=fast")
if(ESCAPADE_HAS_CUDA)
  target_sources(escapade-bench PRIVATE bench/direct_group.cpp bench/baselines.cu)
  target_compile_definitions(escapade-bench PRIVATE ESCAPADE_HAS_CUDA)
endif()
