# Builds and runs a copy of the starter project with the commands of its own README.
include(${SOURCE_DIR}/tests/examples/draws_and_quits.cmake)

# Follows the section `heading` of the README in `starter`, with `strata` where it has an example path. With
# CONFIGURE_ONLY it checks the game's compiler flags, and builds nothing.
function(check_starter starter heading strata)
  file(COPY ${starter}/ DESTINATION ${SCRATCH}/my_game PATTERN build EXCLUDE)
  set(SCRATCH ${SCRATCH}/my_game)

  file(READ ${SCRATCH}/README.md readme)
  if(NOT readme MATCHES "## ${heading}\n[^#]*```sh\n([^\n]+)\n([^\n]+)\n([^\n]+)\n```")
    message(FATAL_ERROR "The README has no commands to configure, build and run under \"${heading}\"")
  endif()
  separate_arguments(configure UNIX_COMMAND ${CMAKE_MATCH_1})
  separate_arguments(build UNIX_COMMAND ${CMAKE_MATCH_2})
  set(program ${SCRATCH}/${CMAKE_MATCH_3})
  list(TRANSFORM configure REPLACE /path/to/strata ${strata})

  # A game that asks for warnings gets none from Strata, even where they are not hidden as a system header's.
  run(${configure} ${game_machine} "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror" -DCMAKE_NO_SYSTEM_FROM_IMPORTED=ON)
  file(STRINGS ${SCRATCH}/build/compile_commands.json command REGEX "\"command\".*my_game/main.cpp")
  expect_match("${command}" " -Wall -Wextra -Werror ")
  string(REPLACE " -Wall -Wextra -Werror " " " command "${command}")
  # The one flag that a game is given keeps its state hashes the same on every processor.
  expect_match("${command}" " -ffp-contract=off ")
  string(REPLACE " -ffp-contract=off " " " command "${command}")
  if(command MATCHES " (-[Wf][a-z]|-DSPDLOG|-DFMT)[^ ]*")
    message(FATAL_ERROR "Strata forces${CMAKE_MATCH_0} on a game's build")
  endif()
  if(CONFIGURE_ONLY IN_LIST ARGN)
    return()
  endif()

  run(${build})
  expect_draws_and_quits(${program})

  # What it ran with was its own copy of the assets.
  file(REMOVE_RECURSE ${SCRATCH}/build/assets)
  execute_process(COMMAND ${program} TIMEOUT 60 ERROR_VARIABLE errors)
  expect_match("${errors}" "my_game/build/assets/hero.png")
endfunction()
