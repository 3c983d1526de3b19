# FetchContent works from a git URL, and builds the library alone.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/starter.cmake)

# A repository of the files as they are now, committed or not.
foreach(entry IN ITEMS CMakeLists.txt cmake engine sandbox assets tests)
  file(COPY ${SOURCE_DIR}/${entry} DESTINATION ${SCRATCH}/origin)
endforeach()
run(git -C origin init --initial-branch=main)
run(git -C origin add .)
run(git -C origin -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -m snapshot)

# Building compiles the whole engine once more, so it is left to those who ask.
if(NOT DEFINED ENV{STRATA_BUILD_FETCHED})
  set(how_far CONFIGURE_ONLY)
endif()
check_starter(${SOURCE_DIR}/sandbox/starter "From git" file://${SCRATCH}/origin ${how_far})

file(READ ${SCRATCH}/my_game/build/compile_commands.json commands)
expect_match("${commands}" "strata-src/engine/")
if(commands MATCHES "strata-src/(tests|sandbox)/")
  message(FATAL_ERROR "A game's build compiles Strata's ${CMAKE_MATCH_1}")
endif()
clean_up()
