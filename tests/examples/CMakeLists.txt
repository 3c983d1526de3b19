add_library(frame_watcher MODULE frame_watcher.cpp)
target_compile_features(frame_watcher PRIVATE cxx_std_20)
target_link_libraries(frame_watcher PRIVATE SDL2::SDL2 ${CMAKE_DL_LIBS})
strata_set_compile_options(frame_watcher)

# Adds a test that the program `target`, run from the project's folder, draws and quits. Further arguments go to
# run_game.cmake.
function(add_game_test name target)
  add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND ${CMAKE_COMMAND} ${ARGN}
    -DPROGRAM=$<TARGET_FILE:${target}> -DFRAME_WATCHER=$<TARGET_FILE:frame_watcher>
    -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/run_game.cmake)
endfunction()

if(STRATA_BUILD_SANDBOX)
  file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sandbox/examples/*.cpp)
  foreach(source IN LISTS examples)
    cmake_path(GET source STEM name)
    add_game_test(examples.${name} example_${name} -DSOURCE=${source})
  endforeach()
endif()
