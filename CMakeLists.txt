cmake_minimum_required(VERSION 3.25)
project(Escapade VERSION 1.0.0 DESCRIPTION "Real-time Julia and Mandelbrot explorer" LANGUAGES C CXX)

option(ESCAPADE_CUDA "Use the CUDA Toolkit if one is found" ON)
option(ESCAPADE_TESTS "Build the tests and the benchmark" ON)
option(ESCAPADE_FUZZ "Build the fuzzer, with everything under the sanitizers (needs Clang)" OFF)
option(ESCAPADE_WERROR "Treat warnings as errors" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")  # Assertions stay: none is in a loop over pixels.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(ESCAPADE_FUZZ)
  add_compile_options(-g -fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

if(WIN32)
  # MinGW's g++ does not align the stack for AVX. Threads get the stack that they have on Linux.
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wa,-muse-unaligned-vector-move>")
  add_link_options(-static -Wl,--stack,8388608)
  # GCC 12's own semaphore can lose a wake-up here (its bug 106183), and a std::stop_callback then never ends.
  add_compile_definitions(_GLIBCXX_USE_POSIX_SEMAPHORE=1)
endif()

include(assets/embedding.cmake)
include(third_party/packages.cmake)
include(third_party/cuda.cmake)

# What every target of the project's own is built with.
add_library(escapade_options INTERFACE)
target_include_directories(escapade_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(escapade_options INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wconversion;-Wno-sign-conversion;-Wno-missing-field-initializers;-Wno-psabi;-fno-math-errno>"
  # GCC sees uninitialised values in std::optional, and overruns in a precompiled std::string, where there are none.
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-maybe-uninitialized;-Wno-array-bounds>")

if(ESCAPADE_WERROR)
  target_compile_options(escapade_options INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:-Werror>")
endif()

add_subdirectory(assets)
add_subdirectory(render)
add_subdirectory(cuda)
add_subdirectory(app)
if(ESCAPADE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
