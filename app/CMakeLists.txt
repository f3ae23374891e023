# No time is spent here that more optimising would win back, and it would take half as long again to compile.
add_compile_options($<$<CONFIG:Release>:-O1>)

escapade_library(escapade_devices devices escapade_cpu escapade_cuda)
escapade_library(escapade_export export escapade_engine escapade_io escapade_devices)
escapade_library(escapade_cli cli escapade_export headers)
set_source_files_properties(cli/arguments.cpp PROPERTIES COMPILE_DEFINITIONS ESCAPADE_VERSION="${PROJECT_VERSION}")
escapade_library(escapade_explorer explorer escapade_export escapade_gl imgui headers)

add_library(escapade_app STATIC window_command.cpp)
target_precompile_headers(escapade_app REUSE_FROM escapade_common_headers)
target_link_libraries(escapade_app PUBLIC escapade_cli escapade_explorer)

add_executable(escapade main.cpp)
target_precompile_headers(escapade REUSE_FROM escapade_common_headers)
target_link_libraries(escapade PRIVATE escapade_app)
if(WIN32)
  include(windows.cmake)
else()
  include(install.cmake)
endif()
