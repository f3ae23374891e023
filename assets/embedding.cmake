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
