# How Strata's own targets are compiled. Nothing here reaches a game that links them.

function(strata_set_compile_options target)
  # With CMAKE_UNITY_BUILD, each folder is one translation unit. Scenes and examples stay apart, since each
  # is written as if it were the only one.
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources EXCLUDE REGEX "/sandbox/[^/]+/[^/]+$")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()

  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    if(STRATA_STRICT)
      target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Werror)
    endif()
    # A fused multiply-add rounds differently, so results would depend on what the optimiser inlined.
    target_compile_options(${target} PRIVATE -ffp-contract=off)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC would spill a Vec2 argument as two doubles and reload it as one vector, which stalls every move.
    target_compile_options(${target} PRIVATE -fno-tree-slp-vectorize)
    if(CMAKE_UNITY_BUILD)
      # It takes a source file that is included for a header.
      target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
      # A whole folder uses up its allowance for inlining, which leaves even the check of a handle a call.
      target_compile_options(${target} PRIVATE --param=inline-unit-growth=200)
    endif()
    if(STRATA_STRICT AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
      # GCC 12 sees an overlap in "text" + std::string wherever it inlines that.
      target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
  endif()
endfunction()

# strata_add_library(<name> SOURCES <files>... PACKAGES <packages>...)
#
# Adds the static library strata::<name>, which is installed as the find_package component <name>. Its
# packages are found here, and again by the installed package for a game that asks for the component.
# They take no version: Debian's SDL2_image reports none that could match.
function(strata_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PACKAGES")
  foreach(package IN LISTS arg_PACKAGES)
    find_package(${package} REQUIRED)
  endforeach()

  set(target strata_${name})
  add_library(${target} STATIC ${arg_SOURCES})
  add_library(strata::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} STRATA_PACKAGES "${arg_PACKAGES}")
  set_property(GLOBAL APPEND PROPERTY STRATA_COMPONENTS ${name})

  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/engine/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
  strata_set_compile_options(${target})
endfunction()
