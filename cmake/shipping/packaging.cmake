# What strata_package does in a build for a STRATA_PLATFORM.
get_property(is_set_up GLOBAL PROPERTY STRATA_PLATFORM_IS_SET_UP)
if(NOT is_set_up)
  message(FATAL_ERROR "STRATA_PLATFORM needs Strata's cmake/shipping/platform.cmake to be included before project(). \
The starter project shows how.")
endif()
if((STRATA_PLATFORM STREQUAL "web" AND NOT EMSCRIPTEN) OR (STRATA_PLATFORM STREQUAL "windows" AND NOT MINGW) OR
   (STRATA_PLATFORM STREQUAL "linux" AND NOT CMAKE_SYSTEM_NAME STREQUAL "Linux"))
  message(FATAL_ERROR "${CMAKE_CXX_COMPILER} is no compiler for ${STRATA_PLATFORM}. Use a new build folder.")
endif()

set(STRATA_PACKAGE_DIR ${CMAKE_BINARY_DIR}/packages CACHE PATH "Where strata_package puts packages")
include(${CMAKE_CURRENT_LIST_DIR}/libraries/provide.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/${STRATA_PLATFORM}/program.cmake)

# This and each platform's strata_set_up_program see the game_ variables of strata_package.
function(strata_add_package target)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set(icon_name "")
  if(game_ICON)
    file(READ ${game_ICON} signature LIMIT 8 HEX)
    if(NOT signature STREQUAL "89504e470d0a1a0a")
      message(FATAL_ERROR "strata_package: the icon ${game_ICON} is not a PNG file.")
    endif()
    if(NOT EMSCRIPTEN)
      set(icon_name ${target}.png)
    endif()
  endif()
  configure_file(${here}/mark.cpp.in ${game_WORK}/mark.cpp @ONLY)
  target_sources(${target} PRIVATE ${game_WORK}/mark.cpp)
  set_source_files_properties(${game_WORK}/mark.cpp TARGET_DIRECTORY ${target} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

  if(NOT STRATA_ASYNCIFY)
    get_target_property(is_excluded ${target} EXCLUDE_FROM_ALL)
    set(all "")
    if(NOT is_excluded)
      set(all ALL)
    endif()
    add_custom_target(${target}_package ${all}
      COMMAND ${CMAKE_COMMAND} -DGAME=${game_WORK}/game.cmake -DPROGRAM=$<TARGET_FILE:${target}>
        -P ${here}/assemble.cmake
      COMMENT "Packaging ${target} for ${STRATA_PLATFORM}" VERBATIM)
    add_dependencies(${target}_package ${target})
  endif()
  strata_set_up_program(${target})
  # The game may link more after this call.
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [==[${CMAKE_SOURCE_DIR}]==]
    CALL strata_describe_build ${target} [==[${game_WORK}]==])")
endfunction()

# Sets `result` to the recipes that the target links, directly or not.
function(strata_linked_libraries target result)
  set(targets ${target})
  set(waiting ${target})
  set(libraries "")
  while(waiting)
    list(POP_FRONT waiting next)
    get_property(own TARGET ${next} PROPERTY STRATA_LIBRARIES)
    list(APPEND libraries ${own})
    get_property(private TARGET ${next} PROPERTY LINK_LIBRARIES)
    get_property(public TARGET ${next} PROPERTY INTERFACE_LINK_LIBRARIES)
    # Word by word, to see into generator expressions.
    string(REGEX MATCHALL "[-+.A-Za-z0-9_]+(::[-+.A-Za-z0-9_]+)*" words "${private};${public}")
    foreach(word IN LISTS words)
      if(TARGET ${word} AND NOT word IN_LIST targets)
        list(APPEND targets ${word})
        list(APPEND waiting ${word})
      endif()
    endforeach()
  endwhile()
  list(REMOVE_DUPLICATES libraries)
  list(SORT libraries)
  set(${result} ${libraries} PARENT_SCOPE)
endfunction()

# Tells assemble.cmake about the tools and the libraries.
function(strata_describe_build target work)
  strata_linked_libraries(${target} libraries)
  set(variables libraries STRATA_PLATFORM STRATA_PACKAGE_DIR STRATA_WEB_FALLBACK EMSCRIPTEN_ROOT_PATH EMSCRIPTEN_VERSION
    CMAKE_BINARY_DIR CMAKE_CXX_COMPILER CMAKE_OBJDUMP CMAKE_STRIP)
  foreach(library IN LISTS libraries)
    get_property(folder_of_${library} GLOBAL PROPERTY STRATA_FOLDER_OF_${library})
    list(APPEND variables folder_of_${library})
    strata_read_recipe(${library})
    if(recipe_LGPL AND EMSCRIPTEN)
      # A page has no shared libraries, so the LGPL wants all that it takes to link the game again.
      target_link_options(${target} PRIVATE
        --reproduce=$<TARGET_FILE_DIR:${target}>/$<TARGET_FILE_BASE_NAME:${target}>.tar)
    endif()
  endforeach()
  set(text "")
  foreach(variable IN LISTS variables)
    string(APPEND text "set(${variable} [==[${${variable}}]==])\n")
  endforeach()
  file(WRITE ${work}/build.cmake "${text}")
endfunction()
