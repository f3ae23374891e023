# Embeds the shaders, palettes, presets, hard scenes of the benchmark, icon and font, so that the program is one file.
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/shaders/* palettes/*.palette presets/*.escapade hard/*.escapade icon.png)
set(paths ${files})
list(TRANSFORM paths PREPEND ${PROJECT_SOURCE_DIR}/)
if(ESCAPADE_FONT)
  list(APPEND files font)
  list(APPEND paths ${ESCAPADE_FONT})
endif()

set(includes "")
set(entries "")
set(index 0)
foreach(name path IN ZIP_LISTS files paths)
  file(SIZE ${path} size)
  string(APPEND includes "asm(R\"(.pushsection .rodata\nescapade_asset_${index}: .incbin \"${path}\"\n.popsection)\");\n"
    "extern \"C\" __attribute__((visibility(\"hidden\"))) const char escapade_asset_${index}[];\n")
  string(APPEND entries "      {\"${name}\", {escapade_asset_${index}, ${size}}},\n")
  math(EXPR index "${index} + 1")
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
configure_file(embedded.cpp.in embedded.cpp @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp PROPERTIES OBJECT_DEPENDS "${paths}")

add_library(escapade_assets STATIC ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
target_link_libraries(escapade_assets PUBLIC escapade_options)
