# The folder in which all of a user's builds share tools, sources and libraries.
include_guard(GLOBAL)

function(strata_cache_folder result)
  if(NOT "$ENV{STRATA_CACHE}" STREQUAL "")
    set(folder "$ENV{STRATA_CACHE}")
  elseif(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(folder "$ENV{XDG_CACHE_HOME}/strata")
  else()
    set(folder "$ENV{HOME}/.cache/strata")
  endif()
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  set(${result} ${folder} PARENT_SCOPE)
endfunction()

# strata_run(<what it is for> <command>... [WORKING_DIRECTORY <folder>]): shows the command's output only if it fails.
function(strata_run purpose)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT status EQUAL 0)
    message(NOTICE "${output}")
    message(FATAL_ERROR "Strata could not ${purpose}: ${ARGV1} ended with \"${status}\". Its output is above.")
  endif()
endfunction()
