escapade_library(escapade_cli cli escapade_engine escapade_io escapade_cpu escapade_cuda CLI11::CLI11)
set_source_files_properties(cli/arguments.cpp PROPERTIES COMPILE_DEFINITIONS ESCAPADE_VERSION="${PROJECT_VERSION}")
escapade_library(escapade_explorer explorer escapade_cli escapade_gl imgui glm::glm)

add_executable(escapade main.cpp)
target_link_libraries(escapade PRIVATE escapade_explorer)
include(install.cmake)
