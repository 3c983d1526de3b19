# PROGRAM draws and quits. If it is an example, its SOURCE is short too.
include(${CMAKE_CURRENT_LIST_DIR}/draws_and_quits.cmake)

if(SOURCE)
  file(READ ${SOURCE} text)
  string(REGEX MATCHALL "\n" line_ends "${text}")
  list(LENGTH line_ends lines)
  if(lines GREATER_EQUAL 80)
    message(FATAL_ERROR "${SOURCE} has ${lines} lines, and an example has under 80")
  endif()
endif()
expect_draws_and_quits(${PROGRAM})
