file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sandbox/examples/*.cpp)
foreach(source IN LISTS examples)
  cmake_path(GET source STEM name)
  add_test(NAME examples.${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND ${CMAKE_COMMAND}
    -DPROGRAM=$<TARGET_FILE:example_${name}> -DSOURCE=${source} -P ${CMAKE_CURRENT_SOURCE_DIR}/example.cmake)
endforeach()
