# An example is short, and runs.
include(${CMAKE_CURRENT_LIST_DIR}/keeps_running.cmake)

file(READ ${SOURCE} text)
string(REGEX MATCHALL "\n" line_ends "${text}")
list(LENGTH line_ends lines)
if(lines GREATER_EQUAL 80)
  message(FATAL_ERROR "${SOURCE} has ${lines} lines, and an example has under 80")
endif()
expect_keeps_running(${PROGRAM})
