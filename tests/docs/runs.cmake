include(${CMAKE_CURRENT_LIST_DIR}/../examples/keeps_running.cmake)
expect_keeps_running(${PROGRAM})
