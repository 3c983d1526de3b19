# Makes the package of the game that the file GAME describes, from PROGRAM: a folder, and an archive of it.
cmake_minimum_required(VERSION 3.22)
include(${CMAKE_CURRENT_LIST_DIR}/../strata-assets.cmake)
include(${game_WORK}/build.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/cache.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/notices.cmake)

# Gives a desktop's package its program, assets and icon.
function(copy_game)
  file(COPY ${PROGRAM} DESTINATION ${FOLDER})
  cmake_path(GET PROGRAM FILENAME name)
  strata_run("strip the program" ${CMAKE_STRIP} ${FOLDER}/${name})
  for_each_asset(copy_asset)
  if(game_ICON)
    copy_asset(${game_ICON} ${game_NAME}.png)
  endif()
endfunction()

# The package is made aside, so that a failure leaves no half of one. This defines fill_package and write_archive.
set(package ${game_NAME}-${STRATA_PLATFORM})
set(stage ${STRATA_PACKAGE_DIR}/.${package})
set(FOLDER ${stage}/${package})
include(${CMAKE_CURRENT_LIST_DIR}/${STRATA_PLATFORM}/package.cmake)

file(REMOVE_RECURSE ${stage})
file(MAKE_DIRECTORY ${FOLDER})
start_notices()
fill_package()
# An archive's names are read by the locale, which a container may not have.
set(ENV{LC_ALL} C.UTF-8)
write_archive()

file(REMOVE_RECURSE ${STRATA_PACKAGE_DIR}/${package})
file(GLOB results RELATIVE ${stage} ${stage}/*)
foreach(result IN LISTS results)
  file(RENAME ${stage}/${result} ${STRATA_PACKAGE_DIR}/${result})
  message(STATUS "Made ${STRATA_PACKAGE_DIR}/${result}")
endforeach()
file(REMOVE_RECURSE ${stage})
