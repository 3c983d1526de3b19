# The example NAME is short, is in the gallery, and draws and quits when PROGRAM is played as plays.txt says.
# With STRATA_PICTURES in the environment, its last frame goes into that folder.
include(${CMAKE_CURRENT_LIST_DIR}/draws_and_quits.cmake)

file(READ sandbox/examples/${NAME}.cpp text)
string(REGEX MATCHALL "\n" line_ends "${text}")
list(LENGTH line_ends lines)
if(lines GREATER_EQUAL 80)
  message(FATAL_ERROR "${NAME}.cpp has ${lines} lines, and an example has under 80")
endif()

file(READ docs/examples.md gallery)
if(NOT gallery MATCHES "/examples/${NAME}\\.cpp\\)")
  message(FATAL_ERROR "docs/examples.md has no link to ${NAME}.cpp")
endif()

file(READ ${CMAKE_CURRENT_LIST_DIR}/plays.txt plays)
if(NOT plays MATCHES "\n${NAME}( [^\n]*)?\n")
  message(FATAL_ERROR "plays.txt has no line for ${NAME}")
endif()
set(ENV{PLAY} "${CMAKE_MATCH_1}")
if(DEFINED ENV{STRATA_PICTURES})
  set(ENV{PICTURE} $ENV{STRATA_PICTURES}/example-${NAME}.png)
endif()

# It starts as a new player's would, and leaves the real player's files alone.
file(REMOVE_RECURSE ${PLAYER_FOLDER})
file(MAKE_DIRECTORY ${PLAYER_FOLDER})
set(ENV{XDG_DATA_HOME} ${PLAYER_FOLDER})
set(ENV{LANG} C)
unset(ENV{LANGUAGE})

# The line that says what to press would have a few colours by itself.
set(LEAST_COLOURS 12)
expect_draws_and_quits(${PROGRAM})
