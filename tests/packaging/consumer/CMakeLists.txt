# Programs that use an installed Strata, one for each library.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)

set(STRATA_WANTED 1.0 CACHE STRING "The version to ask for")
find_package(strata ${STRATA_WANTED} REQUIRED ${STRATA_COMPONENTS})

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
