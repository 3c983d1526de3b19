foreach(package IN ITEMS SDL2 SDL2_image glm spdlog doctest rapidcheck)
  find_package(${package} REQUIRED)
endforeach()

# Tests take far longer to optimise than to run. The engine that they link keeps the build type's flags.
if(NOT MSVC)
  add_compile_options(-O0)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(strata_test_support STATIC ${support_sources})
# It asks for doctest's implementation, so it must be the first to include the header.
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
target_include_directories(strata_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/engine/src)
target_link_libraries(strata_test_support
  PUBLIC strata::engine doctest::doctest rapidcheck SDL2_image::SDL2_image spdlog::spdlog)
target_compile_definitions(strata_test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
strata_precompile_headers(strata_test_support ALSO <doctest/doctest.h> <strata/strata.hpp>)

# Each folder that holds *_test.cpp files is one program, test_<folder>, made of all its sources.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
if(NOT STRATA_BUILD_SANDBOX)
  list(REMOVE_ITEM folders sandbox)
endif()
if(STRATA_SANITIZE)
  # These mostly repeat paths that the others take, and the pinned hashes play the games.
  list(REMOVE_ITEM folders compatibility games)
endif()
# Whole games would take many minutes.
if(STRATA_SANITIZE OR CMAKE_BUILD_TYPE STREQUAL "Coverage")
  set(left_out --test-suite-exclude=long)
endif()
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE strata_test_support)
  # These two show what a program gets from the headers that it includes itself.
  if(NOT folder MATCHES "^(architecture|compatibility)$")
    strata_precompile_headers(test_${folder} FROM strata_test_support)
  endif()
  if(folder MATCHES "^(formats|sandbox)$")
    target_link_libraries(test_${folder} PRIVATE strata::formats)
  endif()
  add_test(NAME ${folder} COMMAND test_${folder} ${left_out})
  # On Windows that driver has only the software renderer.
  if(NOT WIN32)
    set_tests_properties(${folder} PROPERTIES ENVIRONMENT SDL_VIDEODRIVER=offscreen)
  endif()
endforeach()

if(STRATA_BUILD_SANDBOX)
  find_package(nlohmann_json REQUIRED)
  add_dependencies(test_sandbox strata_sandbox)
  target_sources(test_sandbox PRIVATE ../sandbox/files/document.cpp ../sandbox/files/live_document.cpp ../sandbox/files/bars.cpp
    ../sandbox/files/world_document.cpp ../sandbox/art.cpp ../sandbox/settings.cpp)
  target_include_directories(test_sandbox PRIVATE ../sandbox)
  target_link_libraries(test_sandbox PRIVATE strata_scenes nlohmann_json::nlohmann_json)
  target_compile_definitions(test_sandbox PRIVATE ASSETS_FROM_PROGRAM="${PROJECT_SOURCE_DIR}/assets"
    SANDBOX_PROGRAM="$<TARGET_FILE:strata_sandbox>" SANDBOX_SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/sandbox_output")
endif()

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  foreach(function IN ITEMS GL_GetProcAddress GetWindowFlags GetRendererInfo SetRenderTarget SetTextInputRect UpdateTexture
      CreateColorCursor CreateSystemCursor GetCurrentVideoDriver SetWindowIcon ShowSimpleMessageBox)
    target_link_options(test_sdl PRIVATE LINKER:--wrap=SDL_${function})
  endforeach()
  target_link_options(test_audio PRIVATE LINKER:--wrap=SDL_OpenAudioDevice,--wrap=SDL_RWread)
  target_compile_definitions(test_sdl PRIVATE STRATA_WRAPS_SDL)
  target_compile_definitions(test_audio PRIVATE STRATA_WRAPS_SDL)
endif()

target_compile_definitions(test_formats PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/formats/fixtures")

target_link_libraries(test_audio PRIVATE strata::audio)
target_compile_definitions(test_audio PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/audio/fixtures")

find_file(STRATA_TEST_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu TTF dejavu-sans-fonts
  DOC "DejaVu Sans, for the tests of strata::ttf" REQUIRED)
find_path(STRATA_NOTO_FONTS NotoSansArabic-Regular.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/noto noto
  DOC "The folder of Debian 12's fonts-noto-core, for the tests of shaping" REQUIRED)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(TextLibraries REQUIRED)
target_sources(test_ttf PRIVATE sdl/allocations.cpp sdl/studio.cpp)
target_link_libraries(test_ttf PRIVATE strata::ttf PkgConfig::TextLibraries)
target_compile_definitions(test_ttf PRIVATE NOTO_FONTS="${STRATA_NOTO_FONTS}"
  REAL_FONT="${STRATA_TEST_FONT}" DISPLAY_FONT="${PROJECT_SOURCE_DIR}/assets/ui/display.ttf")

add_subdirectory(architecture)
add_subdirectory(replay/pinned)
add_subdirectory(replay/random_game)
add_subdirectory(replay/random_campaign)
add_subdirectory(replay/random_journey)
add_subdirectory(sanitizers)
# What follows runs whole programs, on paths that the tests above have already taken under the sanitizers.
if(STRATA_SANITIZE)
  return()
endif()
target_sources(test_games PRIVATE sdl/allocations.cpp)
target_link_libraries(test_games PRIVATE strata_games)
target_link_libraries(test_compatibility PRIVATE strata::formats strata::audio strata::ttf)
target_compile_definitions(test_compatibility PRIVATE ANY_FONT="${STRATA_TEST_FONT}")

add_subdirectory(corpus)
add_subdirectory(soak)
# These run whole games with a library preloaded.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_subdirectory(examples)
  add_subdirectory(docs)
  add_subdirectory(packaging)
endif()
