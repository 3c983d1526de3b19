# A released program never changes. A later release adds files for its own names, and lines to SHA256SUMS.
add_test(NAME compatibility.frozen
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND ${CMAKE_COMMAND} -P frozen.cmake)
