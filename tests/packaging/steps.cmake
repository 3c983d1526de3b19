# The steps that the packaging tests share. Including this empties the test's scratch folder.
cmake_minimum_required(VERSION 3.22)

file(REMOVE_RECURSE ${SCRATCH})
file(MAKE_DIRECTORY ${SCRATCH})

# Runs a command, which must succeed, and sets `output`.
function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${SCRATCH}
    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${ARGN} ended with ${status}:\n${output}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect_match text pattern)
  if(NOT text MATCHES "${pattern}")
    message(FATAL_ERROR "Expected \"${pattern}\" in:\n${text}")
  endif()
endfunction()

# The game's machine lacks every package that only Strata's own developers need.
set(configure_game ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/consumer -G ${GENERATOR}
  -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_COMPILER_LAUNCHER=${LAUNCHER} -DCMAKE_EXPORT_COMPILE_COMMANDS=ON)
foreach(package IN ITEMS CLI11 doctest rapidcheck benchmark Python3 nlohmann_json pugixml SDL2_ttf SDL2_mixer)
  list(APPEND configure_game -DCMAKE_DISABLE_FIND_PACKAGE_${package}=ON)
endforeach()

# Builds and runs the game. The arguments tell it where Strata is.
function(check_game)
  run(${configure_game} -B game ${ARGN})
  file(READ ${SCRATCH}/game/compile_commands.json commands)
  if(commands MATCHES " -W[a-z]+")
    message(FATAL_ERROR "Strata forces ${CMAKE_MATCH_0} on a game's build")
  endif()
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  run(${CMAKE_COMMAND} --build game --parallel ${cores})
  run(${SCRATCH}/game/game)
  expect_match("${output}" "collisions: 1, width: 854")
endfunction()

# Runs an installed sandbox from a folder that has nothing to do with it.
function(check_sandbox prefix)
  if(NOT HAS_SANDBOX)
    return()
  endif()
  run(${prefix}/bin/strata_sandbox parallax --headless --frames 1 --stats stats.json)
  file(READ ${SCRATCH}/stats.json stats)
  expect_match("${stats}" "\"instances_drawn\": [1-9]")

  # The assets that it found were the installed ones, not the checkout's.
  file(REMOVE_RECURSE ${prefix}/share/strata)
  execute_process(COMMAND ${prefix}/bin/strata_sandbox parallax --headless --frames 1 ERROR_VARIABLE errors)
  expect_match("${errors}" "share/strata/assets/.*\\.png")
endfunction()
