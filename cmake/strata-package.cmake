# strata_package(<program> [ASSETS <folders and files>...] [EXCLUDE <regex>] [ICON <png>] [TITLE <text>]
#                [NOTICES <files>...])
#
# Keeps the assets beside the program. In a build for a STRATA_PLATFORM it also adds the target <program>_package,
# which makes what players are given. docs/reference/packages.md has the rest.
function(strata_package target)
  cmake_parse_arguments(PARSE_ARGV 1 game "" "EXCLUDE;ICON;TITLE" "ASSETS;NOTICES")
  if(game_UNPARSED_ARGUMENTS OR game_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "strata_package cannot read: ${game_UNPARSED_ARGUMENTS} ${game_KEYWORDS_MISSING_VALUES}")
  endif()
  if(TARGET ${target})
    get_target_property(type ${target} TYPE)
  endif()
  if(NOT TARGET ${target} OR NOT type STREQUAL "EXECUTABLE")
    message(FATAL_ERROR "strata_package needs a target that add_executable has made, which \"${target}\" is not.")
  endif()

  foreach(part IN ITEMS ASSETS ICON NOTICES)
    set(paths "")
    foreach(path IN LISTS game_${part})
      get_filename_component(path ${path} ABSOLUTE)
      if(NOT EXISTS ${path})
        message(FATAL_ERROR "strata_package: ${path} is named under ${part}, but does not exist.")
      endif()
      list(APPEND paths ${path})
    endforeach()
    set(game_${part} "${paths}")
  endforeach()
  if(NOT DEFINED game_TITLE)
    set(game_TITLE ${target})
  endif()

  # What the scripts that run during the build are told.
  set(game_NAME ${target})
  set(game_WORK ${CMAKE_CURRENT_BINARY_DIR}/${target}.strata)
  set(text "")
  foreach(part IN ITEMS NAME WORK ASSETS EXCLUDE ICON TITLE NOTICES)
    string(APPEND text "set(game_${part} [==[${game_${part}}]==])\n")
  endforeach()
  file(WRITE ${game_WORK}/game.cmake "${text}")

  if(NOT STRATA_PLATFORM)
    add_custom_target(${target}_assets COMMAND ${CMAKE_COMMAND} -DGAME=${game_WORK}/game.cmake
      -DFOLDER=$<TARGET_FILE_DIR:${target}> -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/strata-assets.cmake VERBATIM)
    add_dependencies(${target} ${target}_assets)
  elseif(COMMAND strata_add_package)
    strata_add_package(${target})
  else()
    message(FATAL_ERROR "A package compiles Strata for its platform, so add Strata's source to the build instead of \
finding an installed copy. The starter project shows how.")
  endif()
endfunction()
