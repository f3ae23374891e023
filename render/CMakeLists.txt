add_library(escapade_math INTERFACE)
target_link_libraries(escapade_math INTERFACE escapade_options)

# Leaves out the sources in a folder that is named for another system.
function(escapade_for_this_system list)
  foreach(source ${${list}})
    get_filename_component(folder ${source} DIRECTORY)
    if((WIN32 AND folder MATCHES "/linux$") OR (NOT WIN32 AND folder MATCHES "/windows$"))
      list(REMOVE_ITEM ${list} ${source})
    endif()
  endforeach()
  set(${list} ${${list}} PARENT_SCOPE)
endfunction()

# Most of a source's time goes into the headers that its neighbours have too, so the sources of a folder are compiled as
# one. Their private names must therefore differ. A source with options of its own stays apart.
function(escapade_compile_by_folder target)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# The headers that nearly every source has are parsed once.
file(CONFIGURE OUTPUT common_headers.cpp CONTENT "")
add_library(escapade_common_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/common_headers.cpp)
target_link_libraries(escapade_common_headers PRIVATE escapade_options fmt::fmt PkgConfig::MPFR)
target_precompile_headers(escapade_common_headers PRIVATE <algorithm> <array> <chrono> <complex> <deque> <filesystem>
  <fstream> <functional> <future> <list> <map> <memory> <optional> <random> <set> <span> <thread> <variant> <vector>
  <fmt/format.h> <fmt/ranges.h> <gmpxx.h>)

# A folder, with those within it, is one library.
function(escapade_library name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  escapade_for_this_system(sources)
  add_library(${name} STATIC ${sources})
  escapade_compile_by_folder(${name})
  target_link_libraries(${name} PUBLIC ${ARGN} PRIVATE fmt::fmt PkgConfig::MPFR)
  target_precompile_headers(${name} REUSE_FROM escapade_common_headers)
endfunction()

escapade_library(escapade_platform platform escapade_options fmt::fmt Threads::Threads ZLIB::ZLIB ${CMAKE_DL_LIBS})
if(WIN32)
  target_link_libraries(escapade_platform PUBLIC comdlg32 ole32 shell32 uuid version winmm)
  foreach(name fmaf _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
    target_link_options(escapade_platform INTERFACE "LINKER:--wrap=${name},--undefined=__wrap_${name}")
  endforeach()
endif()
escapade_library(escapade_scene scene escapade_math PkgConfig::MPFR fmt::fmt)
escapade_library(escapade_bignum bignum escapade_scene escapade_platform PkgConfig::HWY)
escapade_library(escapade_reference reference escapade_bignum)
escapade_library(escapade_navigate navigate escapade_bignum)
escapade_library(escapade_backend backend escapade_math escapade_platform)
escapade_library(escapade_engine engine escapade_reference escapade_navigate escapade_backend)
escapade_library(escapade_cpu cpu escapade_backend PkgConfig::HWY)
escapade_library(escapade_io io escapade_scene escapade_platform escapade_assets PNG::PNG JPEG::JPEG ZLIB::ZLIB headers)
target_link_libraries(escapade_io PRIVATE OpenEXR::OpenEXR)
escapade_library(escapade_gl gl escapade_options escapade_assets glad)

# Scalable vectors cannot be members or array elements; on x86, three instruction sets and the baseline are plenty.
set(unused_targets "(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
target_compile_definitions(escapade_bignum PUBLIC "HWY_DISABLED_TARGETS=${unused_targets}")
target_compile_definitions(escapade_cpu PRIVATE "ESCAPADE_UNUSED_TARGETS=${unused_targets}")
# -O3 is for vectorising, and would only bloat these.
set_source_files_properties(cpu/scalar_loops.cpp PROPERTIES COMPILE_OPTIONS -O2)
set_source_files_properties(cpu/typed_loops.cpp PROPERTIES COMPILE_OPTIONS -O2)
set_source_files_properties(cpu/plain_loops.cpp PROPERTIES COMPILE_OPTIONS "-O1;-DESCAPADE_ONE_INSTRUCTION_SET")
foreach(target escapade_bignum escapade_reference)
  target_compile_options(${target} PRIVATE -O3 -ffp-contract=fast)
endforeach()
target_compile_options(escapade_navigate PRIVATE -ffp-contract=fast)
# Of all that reads and writes files, only the PNG filters are worth the time that more optimising takes.
target_compile_options(escapade_io PRIVATE -O1)
set_source_files_properties(io/images/png_writer.cpp PROPERTIES COMPILE_OPTIONS -O2)
# Highway includes these once for each instruction set.
set_target_properties(escapade_cpu PROPERTIES UNITY_BUILD OFF DISABLE_PRECOMPILE_HEADERS ON)
set_source_files_properties(bignum/digits/loops.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
# It configures toml++ by macros.
set_source_files_properties(io/text/toml_tree.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# OpenEXR's headers put names such as `half` in the global namespace.
set_source_files_properties(io/images/exr.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Unpacking an orbit must round exactly as packing it did.
set_source_files_properties(reference/orbit/orbit_points.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
target_compile_options(escapade_cpu PRIVATE -O3 -ffp-contract=fast -fno-trapping-math)
