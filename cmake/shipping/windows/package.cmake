# A Windows package: the program, with its assets and its DLLs beside it.

# A DLL is Windows' own if the compiler has an import library for it, but not the DLL.
function(require_system_dll dll)
  string(REGEX REPLACE "\\.[^.]+$" "" name ${dll})
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=lib${name}.a
    OUTPUT_VARIABLE imports OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT IS_ABSOLUTE "${imports}")
    message(FATAL_ERROR "${game_NAME} needs ${dll}, which is not Windows' own. Put it beside ${PROGRAM}.")
  endif()
endfunction()

function(require_windows_name file name)
  string(TOLOWER "${name}" lower)
  if(name MATCHES "[<>:\"\\|?*]|[. ](/|$)" OR lower MATCHES "(^|/)(con|prn|aux|nul|com[1-9]|lpt[1-9])([./]|$)")
    message(FATAL_ERROR "Windows allows no file of the name ${name}. Rename ${file}.")
  endif()
  get_property(twin GLOBAL PROPERTY "asset:${lower}")
  if(twin AND NOT twin STREQUAL name)
    message(FATAL_ERROR "The assets ${twin} and ${name} would be one file on Windows. Rename one.")
  endif()
  set_property(GLOBAL PROPERTY "asset:${lower}" "${name}")
endfunction()

function(fill_package)
  for_each_asset(require_windows_name)
  copy_game()

  set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM windows+pe)
  set(CMAKE_GET_RUNTIME_DEPENDENCIES_TOOL objdump)
  set(CMAKE_GET_RUNTIME_DEPENDENCIES_COMMAND ${CMAKE_OBJDUMP})
  set(folders "")
  foreach(library IN LISTS libraries)
    list(APPEND folders ${folder_of_${library}}/lib)
  endforeach()
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${PROGRAM} DIRECTORIES ${folders} PRE_EXCLUDE_REGEXES "^(api|ext)-ms-"
    RESOLVED_DEPENDENCIES_VAR found UNRESOLVED_DEPENDENCIES_VAR others)
  foreach(dll IN LISTS others)
    require_system_dll(${dll})
  endforeach()
  foreach(dll IN LISTS found)
    cmake_path(GET dll FILENAME name)
    copy_asset(${dll} ${name})
  endforeach()

  # These are in every program that it links, and their licences want a notice.
  file(GLOB runtime /usr/share/doc/mingw-w64-common/copyright /usr/share/licenses/mingw*-crt/COPYING*
    /usr/share/licenses/mingw*-winpthreads/COPYING* $ENV{STRATA_MINGW_LICENSE})
  if(NOT runtime)
    message(FATAL_ERROR "The package needs the licence of MinGW-w64's runtime. Set STRATA_MINGW_LICENSE in the \
environment to the path of its COPYING.MinGW-w64-runtime.txt.")
  endif()
  add_notice(mingw-w64 "MinGW-w64's runtime and winpthreads, under the ZPL, MIT and BSD licences" ${runtime})
endfunction()

function(write_archive)
  strata_run("write the archive" ${CMAKE_COMMAND} -E tar cf ${package}.zip --format=zip ${package}
    WORKING_DIRECTORY ${stage})
endfunction()
