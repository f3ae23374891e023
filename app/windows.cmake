# The program's icon, version and manifest, and the zip that it is handed out in.
enable_language(RC)
find_program(ICOTOOL icotool REQUIRED)
set(desktop ${PROJECT_SOURCE_DIR}/assets/desktop)
set(icon ${CMAKE_CURRENT_BINARY_DIR}/escapade.ico)
add_custom_command(OUTPUT ${icon} DEPENDS ${PROJECT_SOURCE_DIR}/assets/icon.png VERBATIM
  COMMAND ${ICOTOOL} --create --output ${icon} --raw ${PROJECT_SOURCE_DIR}/assets/icon.png)
configure_file(${desktop}/escapade.rc.in escapade.rc @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/escapade.rc PROPERTIES OBJECT_DEPENDS "${icon};${desktop}/escapade.manifest")
add_library(escapade_resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/escapade.rc)
target_link_libraries(escapade PRIVATE escapade_resources)
target_link_options(escapade PRIVATE $<$<CONFIG:Release>:-s>)

set(name escapade-${PROJECT_VERSION}-windows)
set(stage ${PROJECT_BINARY_DIR}/${name})
set(notes ${PROJECT_SOURCE_DIR}/third_party/README.md)
add_custom_command(OUTPUT ${stage}.zip DEPENDS escapade ${notes} ${PROJECT_SOURCE_DIR}/README.md VERBATIM
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_PREFIX_PATH}/licences ${stage}/third_party
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/docs ${stage}/docs
  COMMAND ${CMAKE_COMMAND} -E copy ${notes} ${stage}/third_party
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:escapade> ${PROJECT_SOURCE_DIR}/README.md ${stage}
  COMMAND ${CMAKE_COMMAND} -E tar cf ${name}.zip --format=zip ${name}
  COMMAND ${CMAKE_COMMAND} -E rm -r ${stage})
add_custom_target(zip DEPENDS ${stage}.zip)
