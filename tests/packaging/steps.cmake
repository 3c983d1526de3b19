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

# A test that fails never gets here, and leaves its files to be looked at.
function(clean_up)
  file(REMOVE_RECURSE ${SCRATCH})
endfunction()

# The game's machine lacks every package that only Strata's own developers need.
set(game_machine -G ${GENERATOR} -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_COMPILER_LAUNCHER=${LAUNCHER}
  -DCMAKE_EXPORT_COMPILE_COMMANDS=ON)
foreach(package IN ITEMS CLI11 doctest rapidcheck benchmark Python3 nlohmann_json pugixml SoundDecoders TextLibraries)
  list(APPEND game_machine -DCMAKE_DISABLE_FIND_PACKAGE_${package}=ON)
endforeach()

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
