# Links a program with an icon, no console and none of the compiler's DLLs.
function(strata_set_up_program target)
  set_target_properties(${target} PROPERTIES WIN32_EXECUTABLE ON)
  # Windows gives a thread 1 or 2 MB of stack, and Linux 8.
  target_link_options(${target} PRIVATE -static LINKER:--stack,8388608)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/runtime.cpp)
  target_link_options(${target} PRIVATE LINKER:--wrap=_Unwind_Resume_or_Rethrow
    LINKER:--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)

  set(resources "1 24 \"game.manifest\"\n")
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/game.manifest ${game_WORK}/game.manifest COPYONLY)
  if(game_ICON)
    # An icon may be a PNG as it is. This is the list of icons that names it, word by word.
    configure_file(${game_ICON} ${game_WORK}/icon.png COPYONLY)
    file(SIZE ${game_ICON} bytes)
    file(READ ${game_ICON} width OFFSET 16 LIMIT 4 HEX)
    file(READ ${game_ICON} height OFFSET 20 LIMIT 4 HEX)
    foreach(side IN ITEMS width height)
      math(EXPR ${side} "0x${${side}}")
      if(${side} GREATER 255)
        set(${side} 0)
      endif()
    endforeach()
    math(EXPR size "${height} * 256 + ${width}")
    string(APPEND resources "1 3 \"icon.png\"\n1 14 { 0, 1, 1, ${size}, 0, 1, 32, ${bytes}L, 1 }\n")
    set(icon ${game_WORK}/icon.png)
  endif()
  file(CONFIGURE OUTPUT ${game_WORK}/game.rc CONTENT "${resources}")

  # Not as a source of the target, since windres would be given the flags of the C++ compiler.
  add_custom_command(OUTPUT ${game_WORK}/resources.obj
    COMMAND ${CMAKE_RC_COMPILER} -O coff game.rc resources.obj
    DEPENDS ${game_WORK}/game.rc ${game_WORK}/game.manifest ${icon} WORKING_DIRECTORY ${game_WORK} VERBATIM)
  target_sources(${target} PRIVATE ${game_WORK}/resources.obj)
endfunction()
