cmake_minimum_required(VERSION 3.22)
project(strata
  VERSION 0.1.0
  DESCRIPTION "A 2D sprite engine in which a frame costs what is on screen and what moves"
  LANGUAGES CXX)

option(STRATA_BUILD_FORMATS "Build strata::formats, which reads levels and sprite sheets" ${PROJECT_IS_TOP_LEVEL})
option(STRATA_BUILD_SANDBOX "Build strata_sandbox" ${PROJECT_IS_TOP_LEVEL})
option(STRATA_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(STRATA_BUILD_BENCHMARKS "Build strata_bench" OFF)
option(STRATA_INSTALL "Add install and CPack rules" ${PROJECT_IS_TOP_LEVEL})
option(STRATA_STRICT "Compile Strata's own source with warnings as errors" OFF)
option(STRATA_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

if((STRATA_BUILD_SANDBOX OR STRATA_BUILD_TESTS OR STRATA_BUILD_BENCHMARKS) AND NOT STRATA_BUILD_FORMATS)
  message(FATAL_ERROR "The sandbox, the tests and the benchmarks need STRATA_BUILD_FORMATS.")
endif()

include(GNUInstallDirs)
include(cmake/targets.cmake)
if(STRATA_SANITIZE)
  include(cmake/sanitizers.cmake)
endif()

add_subdirectory(engine)
if(STRATA_BUILD_SANDBOX)
  add_subdirectory(sandbox)
endif()
if(STRATA_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(STRATA_BUILD_BENCHMARKS)
  add_subdirectory(tests/bench)
endif()
if(STRATA_INSTALL)
  include(cmake/package.cmake)
endif()
