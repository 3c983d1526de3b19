cmake_minimum_required(VERSION 3.22)
project(my_game LANGUAGES CXX)

set(STRATA_URL "" CACHE STRING "A git URL or path to fetch Strata from. Empty: use an installed one.")
set(STRATA_TAG main CACHE STRING "The branch, tag or commit to fetch")
if(STRATA_URL)
  include(FetchContent)
  FetchContent_Declare(strata GIT_REPOSITORY ${STRATA_URL} GIT_TAG ${STRATA_TAG})
  FetchContent_MakeAvailable(strata)
else()
  find_package(strata 1.0 REQUIRED)
endif()

add_executable(my_game main.cpp)
target_link_libraries(my_game PRIVATE strata::engine)

# The game looks for its assets beside itself.
add_custom_target(assets ALL
  ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/assets $<TARGET_FILE_DIR:my_game>/assets)
