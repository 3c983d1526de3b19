cmake_minimum_required(VERSION 3.22)

set(STRATA_URL "$ENV{STRATA_URL}" CACHE STRING "A git URL or path to fetch Strata from. Empty: use an installed one.")
set(STRATA_TAG main CACHE STRING "The branch, tag or commit to fetch")

# Strata's source comes before project(), since it chooses the compiler for a package's platform.
if(STRATA_URL)
  include(FetchContent)
  FetchContent_Declare(strata GIT_REPOSITORY ${STRATA_URL} GIT_TAG ${STRATA_TAG} SOURCE_SUBDIR only-download)
  FetchContent_MakeAvailable(strata)
elseif(STRATA_PLATFORM)
  find_path(strata_SOURCE_DIR cmake/shipping/platform.cmake PATHS /usr/local /usr PATH_SUFFIXES src/strata NO_CACHE)
  if(NOT strata_SOURCE_DIR)
    message(FATAL_ERROR "Set STRATA_URL to a repository of Strata, or CMAKE_PREFIX_PATH to a release.")
  endif()
endif()
if(strata_SOURCE_DIR)
  include(${strata_SOURCE_DIR}/cmake/shipping/platform.cmake)
endif()

project(my_game LANGUAGES CXX)

if(strata_SOURCE_DIR)
  add_subdirectory(${strata_SOURCE_DIR} strata)
else()
  find_package(strata 1.0 REQUIRED)
endif()

add_executable(my_game main.cpp)
target_link_libraries(my_game PRIVATE strata::engine)
strata_package(my_game ASSETS assets ICON icon.png)
