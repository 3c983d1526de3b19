# It asks glibc and /proc how much memory is in use, so it cannot see a sanitizer's heap.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(mallinfo2 malloc.h STRATA_HAS_MALLINFO2)
if(NOT STRATA_HAS_MALLINFO2 OR STRATA_SANITIZE OR NOT STRATA_BUILD_SANDBOX)
  return()
endif()

find_package(CLI11 REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(strata_soak ${sources})
target_include_directories(strata_soak PRIVATE ..)
target_link_libraries(strata_soak PRIVATE strata_games CLI11::CLI11 SDL2::SDL2)
# See empty_window.cpp.
target_link_options(strata_soak PRIVATE LINKER:--wrap=SDL_GetWindowSize,--wrap=SDL_GetRendererOutputSize)
strata_set_compile_options(strata_soak)

foreach(game IN ITEMS platformer survivors tactics open-world endless-walk adventure)
  add_test(NAME soak.${game} COMMAND strata_soak ${game} --minutes 0.25)
endforeach()
add_test(NAME soak.leak COMMAND strata_soak survivors --minutes 0.25 --leak 4096)
set_tests_properties(soak.leak PROPERTIES PASS_REGULAR_EXPRESSION "FAILED: the heap grew")
