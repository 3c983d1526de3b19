# Writes NOTICES.txt and licenses/ in a package's FOLDER.
include(${CMAKE_CURRENT_LIST_DIR}/libraries/recipes.cmake)

function(add_notice name credit)
  file(APPEND ${FOLDER}/NOTICES.txt "\n${credit}.\n  See licenses/${name}.\n")
  file(COPY ${ARGN} DESTINATION ${FOLDER}/licenses/${name} NO_SOURCE_PERMISSIONS)
endfunction()

function(start_notices)
  file(WRITE ${FOLDER}/NOTICES.txt "${game_TITLE} is made with Strata, and includes the following work by others.\n")
  if(game_NOTICES)
    add_notice(${game_NAME} "The notices of the game itself" ${game_NOTICES})
  endif()
  foreach(library IN LISTS libraries)
    strata_read_recipe(${library})
    add_notice(${library} "${recipe_CREDIT}" ${folder_of_${library}}/licenses/)
    if(recipe_LGPL)
      add_lgpl_terms(${library})
    endif()
  endforeach()
endfunction()

function(add_lgpl_terms library)
  file(APPEND ${FOLDER}/NOTICES.txt "\
  Its whole source is in licenses/${library}/source. You may change it for your own use with this game, and
  reverse engineer the game to debug such changes.\n")
  if(STRATA_PLATFORM STREQUAL "web")
    file(APPEND ${FOLDER}/NOTICES.txt "\
  To link the game with your own build of it, unpack an archive of licenses/relink, replace lib${library}.a, and
  run \"em++ @response.txt\" there with Emscripten ${EMSCRIPTEN_VERSION}.\n")
  else()
    file(APPEND ${FOLDER}/NOTICES.txt "  It is a shared library, so you can put your own build in its place.\n")
  endif()
endfunction()
