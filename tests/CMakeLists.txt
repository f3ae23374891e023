if(ESCAPADE_FUZZ)
  add_executable(escapade-fuzz fuzz/open_fuzzer.cpp)
  target_link_libraries(escapade-fuzz PRIVATE escapade_io -fsanitize=fuzzer)
  return()
endif()

find_package(GTest REQUIRED)
include(GoogleTest)

find_library(MPC_LIBRARY mpc REQUIRED)
escapade_library(escapade_test_support support escapade_app ${MPC_LIBRARY} PkgConfig::MPFR)
file(GLOB_RECURSE data CONFIGURE_DEPENDS data/*)
escapade_embed_files(escapade_test_support test_data ${data})

add_executable(escapade-echo platform/echo.cpp)
target_link_libraries(escapade-echo PRIVATE escapade_platform)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp)
escapade_for_this_system(test_sources)
# The fuzzer's entry point is built too, so that it keeps compiling and is linted.
add_executable(escapade-tests ${test_sources} fuzz/open_fuzzer.cpp)
target_link_libraries(escapade-tests PRIVATE escapade_test_support GTest::gtest_main OpenEXR::OpenEXR)
target_compile_options(escapade-tests PRIVATE -O0)
target_precompile_headers(escapade-tests PRIVATE <random> support/fixtures.h)
set_source_files_properties(platform/linux/run_test.cpp PROPERTIES COMPILE_DEFINITIONS ESCAPADE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(escapade-tests escapade escapade-echo)
if(WIN32)
  # Unoptimised, the tests have more sections than a plain object file holds.
  target_compile_options(escapade-tests PRIVATE -Wa,-mbig-obj)
else()
  gtest_discover_tests(escapade-tests NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60
    PROPERTIES TIMEOUT 300 ENVIRONMENT XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache)
endif()

add_executable(escapade-bench bench/main.cpp bench/report.cpp bench/groups.cpp bench/hard_group.cpp
  bench/formula_group.cpp bench/look_group.cpp bench/typed_group.cpp bench/cpu_baselines.cpp bench/window_group.cpp)
escapade_compile_by_folder(escapade-bench)
target_link_libraries(escapade-bench PRIVATE escapade_test_support)
set_source_files_properties(bench/cpu_baselines.cpp PROPERTIES COMPILE_OPTIONS "-O3;-ffp-contract=fast")

if(ESCAPADE_HAS_CUDA)
  target_sources(escapade-tests PRIVATE cuda/fault.cpp cuda/linking.cpp)
  set(generations 75 ${cuda_machine_code})
  list(GET generations -1 generation)
  set_source_files_properties(cuda/linking.cpp PROPERTIES
    COMPILE_DEFINITIONS "ESCAPADE_TOOLKIT=\"${toolkit_programs}\";ESCAPADE_GENERATION=\"${generation}\"")
  target_sources(escapade-bench PRIVATE bench/direct_group.cpp bench/baselines.cpp)
  escapade_add_kernels(escapade-bench baseline_kernels bench/baseline_kernels.cu)
  target_compile_definitions(escapade_test_support PUBLIC ESCAPADE_HAS_CUDA)
endif()
