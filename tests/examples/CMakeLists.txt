add_library(frame_watcher MODULE frame_watcher.cpp)
target_compile_features(frame_watcher PRIVATE cxx_std_20)
target_link_libraries(frame_watcher PRIVATE SDL2::SDL2 ${CMAKE_DL_LIBS})
strata_link_either(frame_watcher SDL2_image::SDL2_image SDL2_image::SDL2_image-static)
strata_set_compile_options(frame_watcher)

# Adds a test that the program `target`, run from the project's folder, draws and quits. Further arguments go to the
# script, which is run_game.cmake unless SCRIPT names another.
function(add_game_test name target)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" SCRIPT "")
  if(NOT arg_SCRIPT)
    set(arg_SCRIPT run_game.cmake)
  endif()
  add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND ${CMAKE_COMMAND} ${arg_UNPARSED_ARGUMENTS}
    -DPROGRAM=$<TARGET_FILE:${target}> -DFRAME_WATCHER=$<TARGET_FILE:frame_watcher>
    -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${arg_SCRIPT})
endfunction()

if(STRATA_BUILD_SANDBOX)
  add_custom_target(examples)  # all that their tests need
  file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sandbox/examples/*.cpp)
  foreach(source IN LISTS examples)
    cmake_path(GET source STEM name)
    add_dependencies(examples example_${name} frame_watcher)
    add_game_test(examples.${name} example_${name} SCRIPT run_example.cmake
      -DNAME=${name} -DPLAYER_FOLDER=${CMAKE_CURRENT_BINARY_DIR}/players/${name})
  endforeach()
endif()
