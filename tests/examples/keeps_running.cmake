# A game runs until its window is closed, so it passes if it is still running after a while and has said nothing.
function(expect_keeps_running program)
  set(ENV{SDL_VIDEODRIVER} offscreen)
  execute_process(COMMAND ${program} TIMEOUT 3 RESULT_VARIABLE status ERROR_VARIABLE errors)
  if(NOT status MATCHES "timeout" OR errors MATCHES "strata|Sanitizer|runtime error")
    message(FATAL_ERROR "${program} ended with ${status}:\n${errors}")
  endif()
endfunction()
