# How Strata's own targets are compiled. Only the two strata_share_ functions reach a game that links them.

function(strata_set_compile_options target)
  # With CMAKE_UNITY_BUILD, each folder is one translation unit. Scenes and examples stay apart, since each
  # is written as if it were the only one.
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources EXCLUDE REGEX "/sandbox/(scenes|examples)/[^/]+$")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()

  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
  endif()
  if(MSVC)
    # The source is UTF-8, which fmt insists on, and a folder has more sections than a plain object file holds.
    target_compile_options(${target} PRIVATE /utf-8 /bigobj /permissive-)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  elseif(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    if(STRATA_STRICT)
      target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Werror)
    endif()
    if(NOT PROJECT_IS_TOP_LEVEL)
      # The flags of a game that fetches Strata apply here too.
      target_compile_options(${target} PRIVATE -fno-fast-math)
    endif()
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    if(MINGW)
      target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
    endif()
    # GCC would spill a Vec2 argument as two doubles and reload it as one vector, which stalls every move.
    target_compile_options(${target} PRIVATE -fno-tree-slp-vectorize)
    if(CMAKE_UNITY_BUILD)
      # It takes a source file that is included for a header.
      target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
      # A whole folder uses up its allowance for inlining, which leaves even the check of a handle a call.
      target_compile_options(${target} PRIVATE --param=inline-unit-growth=200)
    endif()
    if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
      # GCC 12 sees an overlap in "text" + std::string wherever it inlines that.
      target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 19)
    # It blames the caller of std::stable_sort for what GCC 12's library has deprecated within itself.
    target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
  endif()
endfunction()

# Makes arithmetic round alike on every platform, in the target and in everything that links it.
function(strata_share_rounding_options target)
  # A fused multiply-add rounds once instead of twice, so results would depend on the processor and the optimiser.
  if(MSVC)
    set(options /fp:precise $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
  else()
    set(options -ffp-contract=off)
  endif()
  foreach(option IN LISTS options)
    target_compile_options(${target} PUBLIC $<$<COMPILE_LANGUAGE:CXX>:${option}>)
  endforeach()
endfunction()

# A plugin has its own copy of the libraries. This makes it use that of the program which loads it, so that the two
# agree on which component or state is which.
function(strata_share_symbols_with_plugins target)
  set(is_program "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>")
  target_link_options(${target} INTERFACE
    "$<$<AND:$<PLATFORM_ID:Linux>,${is_program}>:LINKER:--export-dynamic-symbol=_Z*6strata*>")
endfunction()

# Lets a static library go into a shared one, and still be optimised as it would be for a program.
function(strata_make_position_independent target)
  if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET default)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Otherwise GCC inlines no function that another library could replace. Thread-local variables keep the general
    # model, which the linker shortens in a program: with initial-exec, loading a plugin could fail.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    set_target_properties(${target} PROPERTIES VISIBILITY_INLINES_HIDDEN ON)
  endif()
endfunction()

# For code that takes the tests longer to optimise than to run. Sanitizers make optimising slower still.
function(strata_optimise_less target level)
  if(NOT STRATA_OPTIMISE_ALL AND NOT MSVC AND NOT CMAKE_BUILD_TYPE MATCHES "Debug|Coverage")
    target_compile_options(${target} PRIVATE $<IF:$<BOOL:${STRATA_SANITIZE}>,-O0,${level}>)
  endif()
endfunction()

# Links the shared library of a package, or the static one where only that is installed, as with vcpkg.
function(strata_link_either target shared static)
  target_link_libraries(${target} PRIVATE $<IF:$<TARGET_EXISTS:${shared}>,${shared},${static}>)
endfunction()

# Finds the system's packages. For a platform's package they are built first.
macro(strata_find_packages)
  if(STRATA_PLATFORM)
    strata_provide_packages(${ARGN})
  endif()
  foreach(package IN ITEMS ${ARGN})
    find_package(${package} REQUIRED)
  endforeach()
endmacro()

# strata_add_library(<name> SOURCES <files>... PACKAGES <packages>...)
#
# Adds the static library strata::<name>, which is installed as the find_package component <name>. Its
# packages are found here, and again by the installed package for a game that asks for the component.
# They take no version: Debian's SDL2_image reports none that could match.
function(strata_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PACKAGES")
  strata_find_packages(${arg_PACKAGES})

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
  strata_make_position_independent(${target})
endfunction()
