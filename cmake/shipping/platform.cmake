# Include this before project(). If STRATA_PLATFORM names a platform, it chooses that one's compiler and flags, Strata
# builds its own libraries for it, and strata_package makes a package. Otherwise it does nothing.
set(STRATA_PLATFORM "" CACHE STRING "The platform to make packages for: linux, windows or web. Empty: none.")
if(NOT STRATA_PLATFORM)
  return()
endif()

# Flags for all code, and flags for only the code that throws, catches or jumps.
set(STRATA_PLATFORM_FLAGS -ffunction-sections -fdata-sections)
set(STRATA_UNWIND_FLAGS "")

if(STRATA_PLATFORM STREQUAL "linux")
  if(NOT CMAKE_HOST_SYSTEM_NAME STREQUAL "Linux")
    message(FATAL_ERROR "A package for Linux has to be built on Linux.")
  endif()
elseif(STRATA_PLATFORM STREQUAL "windows")
  if(NOT CMAKE_TOOLCHAIN_FILE)
    set(CMAKE_TOOLCHAIN_FILE ${CMAKE_CURRENT_LIST_DIR}/windows/mingw.cmake)
  endif()
  # In a Windows program these keep nothing out, and put zeroed variables into the file.
  set(STRATA_PLATFORM_FLAGS "")
elseif(STRATA_PLATFORM STREQUAL "web")
  include(${CMAKE_CURRENT_LIST_DIR}/web/emscripten.cmake)
  if(NOT CMAKE_TOOLCHAIN_FILE AND NOT STRATA_EMSCRIPTEN)
    strata_find_emscripten(STRATA_EMSCRIPTEN)
    set(STRATA_EMSCRIPTEN ${STRATA_EMSCRIPTEN} CACHE PATH "The folder of emcc")
  endif()
  if(NOT CMAKE_TOOLCHAIN_FILE)
    set(CMAKE_TOOLCHAIN_FILE ${STRATA_EMSCRIPTEN}/cmake/Modules/Platform/Emscripten.cmake)
  endif()
  option(STRATA_WEB_FALLBACK "Build each game a second time, for browsers without JSPI" ON)
  set(STRATA_PLATFORM_FLAGS -msimd128)
  set(CMAKE_CXX_FLAGS_MINSIZEREL "-Oz -DNDEBUG" CACHE STRING "Flags for the smallest download")
  # STRATA_ASYNCIFY is set in that second build. Asyncify cannot rewrite WebAssembly's own exceptions.
  if(STRATA_ASYNCIFY)
    set(STRATA_UNWIND_FLAGS -fexceptions)
  else()
    set(STRATA_UNWIND_FLAGS -fwasm-exceptions)
  endif()
else()
  message(FATAL_ERROR "STRATA_PLATFORM must be linux, windows or web, but is \"${STRATA_PLATFORM}\".")
endif()

add_compile_options(${STRATA_PLATFORM_FLAGS} ${STRATA_UNWIND_FLAGS})
add_link_options(${STRATA_UNWIND_FLAGS})
# The engine's errors are made from source locations, which would give players the folders of the author's machine.
cmake_path(SET strata_folder NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../)
add_compile_options(-fmacro-prefix-map=${CMAKE_SOURCE_DIR}/= -fmacro-prefix-map=${strata_folder}=)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
# Otherwise CMake's own FindZLIB would pass over the library that Strata has built.
set(CMAKE_FIND_PACKAGE_PREFER_CONFIG ON)
set_property(GLOBAL PROPERTY STRATA_PLATFORM_IS_SET_UP TRUE)
