# The game is a library for the tests, and a program for those that need a second process.
add_library(random_game_code STATIC random_game.cpp)
target_include_directories(random_game_code PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(random_game_code PUBLIC strata::formats)
strata_set_compile_options(random_game_code)

add_executable(random_game main.cpp)
target_link_libraries(random_game PRIVATE random_game_code)
strata_set_compile_options(random_game)

target_link_libraries(test_replay PRIVATE random_game_code)
add_dependencies(test_replay random_game)
target_compile_definitions(test_replay PRIVATE
  RANDOM_GAME_PROGRAM="$<TARGET_FILE:random_game>" RANDOM_GAME_SAVES="${CMAKE_CURRENT_SOURCE_DIR}/saves")
