# strata_precompile_headers(<target> [FROM <other target>] [ALSO <headers>...])
#
# With STRATA_PRECOMPILE_HEADERS, parses the libraries' headers once for the target, or takes them from another that
# has the same flags. That pays from about four translation units. Strata's own headers are left out
# unless nearly every source includes them all, so that editing one recompiles only what includes it.
function(strata_precompile_headers target)
  if(NOT STRATA_PRECOMPILE_HEADERS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" FROM ALSO)
  if(arg_FROM)
    target_precompile_headers(${target} REUSE_FROM ${arg_FROM})
    # GCC takes a precompiled header only with every macro that it was made with.
    target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:${arg_FROM},COMPILE_DEFINITIONS>)
  else()
    target_precompile_headers(${target} PRIVATE
      <algorithm> <array> <chrono> <cmath> <filesystem> <fstream> <functional> <map> <memory> <optional> <random>
      <ranges> <set> <span> <sstream> <string> <unordered_map> <variant> <vector>
      <glm/common.hpp> <glm/geometric.hpp> <glm/vec2.hpp> <glm/vec4.hpp> <spdlog/spdlog.h> ${arg_ALSO})
  endif()

  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # Once it is precompiled, GCC 12 reports its own library's "text" + std::string as an overflow.
    target_compile_options(${target} PRIVATE -Wno-stringop-overflow -Wno-array-bounds)
  endif()

  # ccache needs `time_macros` to cache what uses a precompiled header, and `pch_defines` to cache the header too.
  # Clang's names files of its build folder, so another folder must not be given it.
  set(sloppiness time_macros)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    string(APPEND sloppiness ,pch_defines)
  endif()
  set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER
    ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=${sloppiness} ${CMAKE_CXX_COMPILER_LAUNCHER})
endfunction()
