# Runs a game with the library FRAME_WATCHER preloaded, which closes its window after some frames. The game must
# have drawn a picture by then, end with status 0, and log no complaint.
set(LEAST_COLOURS 3)  # a background and a plain bar over it have two

function(expect_draws_and_quits program)
  set(ENV{SDL_VIDEODRIVER} offscreen)
  set(ENV{SDL_AUDIODRIVER} dummy)
  set(ENV{LD_PRELOAD} ${FRAME_WATCHER})
  # GCC's sanitizer would refuse to be loaded second.
  set(ENV{ASAN_OPTIONS} "$ENV{ASAN_OPTIONS}:verify_asan_link_order=0")
  execute_process(COMMAND ${program} TIMEOUT 300 RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE errors)
  unset(ENV{LD_PRELOAD})

  if(NOT status EQUAL 0 OR errors MATCHES "strata")
    message(FATAL_ERROR "${program} ended with \"${status}\":\n${errors}")
  endif()
  if(NOT output MATCHES "colours on screen: ([0-9]+)")
    message(FATAL_ERROR "${program} ended before its window was closed:\n${errors}")
  endif()
  if(CMAKE_MATCH_1 LESS LEAST_COLOURS)
    message(FATAL_ERROR "${program} drew no picture. Colours on screen: ${CMAKE_MATCH_1}")
  endif()
endfunction()
