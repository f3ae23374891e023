# Gives the C++ that puts a file's bytes into the program as the array `symbol`.
function(escapade_embedding result symbol path)
  if(WIN32)
    set(section ".rdata,\"dr\"")
  else()
    set(section .rodata)
  endif()
  set(${result} "asm(R\"(.section ${section}\n.balign 64\n.globl ${symbol}\n${symbol}: .incbin \"${path}\"\n.text)\");\n"
    PARENT_SCOPE)
endfunction()

# Builds files into a target, and defines `std::span<const escapade::Asset> function()` to list them. Each is known by its
# path from the top of the source tree, but for the font, which lies elsewhere and is "font".
function(escapade_embed_files target function)
  string(MAKE_C_IDENTIFIER ${function} prefix)
  set(text "#include \"assets/embedded.h\"\n")
  set(entries "")
  foreach(path ${ARGN})
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${path})
    string(REGEX REPLACE "^\\.\\./.*" font name ${name})
    string(MAKE_C_IDENTIFIER ${prefix}_${name} symbol)
    file(SIZE ${path} size)
    escapade_embedding(code ${symbol} ${path})
    string(APPEND text "${code}" "extern \"C\" const char ${symbol}[];\n")
    string(APPEND entries "{\"${name}\", {${symbol}, ${size}}},\n")
  endforeach()
  string(APPEND text "namespace escapade {\nstd::span<const Asset> ${function}() {\n"
    "static const Asset assets[] = {\n${entries}};\nreturn assets;\n}\n}\n")
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${prefix}.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "${text}" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${ARGN}")
  target_sources(${target} PRIVATE ${source})
endfunction()
