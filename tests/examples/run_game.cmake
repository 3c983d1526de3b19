# PROGRAM draws and quits.
include(${CMAKE_CURRENT_LIST_DIR}/draws_and_quits.cmake)
expect_draws_and_quits(${PROGRAM})
