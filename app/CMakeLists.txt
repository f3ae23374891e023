escapade_library(escapade_export export escapade_engine escapade_io escapade_cpu escapade_cuda)
escapade_library(escapade_cli cli escapade_export CLI11::CLI11)
set_source_files_properties(cli/arguments.cpp PROPERTIES COMPILE_DEFINITIONS ESCAPADE_VERSION="${PROJECT_VERSION}")
escapade_library(escapade_explorer explorer escapade_export escapade_gl imgui glm::glm)

add_library(escapade_app STATIC window_command.cpp)
target_link_libraries(escapade_app PUBLIC escapade_cli escapade_explorer)

add_executable(escapade main.cpp)
target_link_libraries(escapade PRIVATE escapade_app)
include(install.cmake)
