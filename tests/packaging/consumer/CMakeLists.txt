# A game outside the checkout. It fetches Strata if given a URL, and finds an installed one otherwise.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)

if(STRATA_URL)
  include(FetchContent)
  FetchContent_Declare(strata GIT_REPOSITORY ${STRATA_URL} GIT_TAG main)
  FetchContent_MakeAvailable(strata)
else()
  find_package(strata 0.1 REQUIRED ${STRATA_COMPONENTS})
endif()

add_executable(game main.cpp)
target_link_libraries(game PRIVATE strata::engine)

if(TARGET strata::formats)
  add_executable(loader loader.cpp)
  target_link_libraries(loader PRIVATE strata::formats)
endif()

if(TARGET strata::audio)
  add_executable(speaker speaker.cpp)
  target_link_libraries(speaker PRIVATE strata::audio)
endif()

if(TARGET strata::ttf)
  add_executable(typesetter typesetter.cpp)
  target_link_libraries(typesetter PRIVATE strata::ttf)
endif()
