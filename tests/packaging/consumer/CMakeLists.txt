# Programs that use an installed Strata, one for each library.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)

set(STRATA_WANTED 1.0 CACHE STRING "The version to ask for")
find_package(strata ${STRATA_WANTED} REQUIRED ${STRATA_COMPONENTS} OPTIONAL_COMPONENTS ${STRATA_OPTIONAL})
foreach(component IN LISTS STRATA_OPTIONAL)
  message(STATUS "${component}: ${strata_${component}_FOUND}")
endforeach()

add_executable(game main.cpp)
target_link_libraries(game PRIVATE strata::engine ${CMAKE_DL_LIBS})

add_library(plugin MODULE plugin.cpp)
target_link_libraries(plugin PRIVATE strata::engine)
set_target_properties(plugin PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

# All of each of these is in a shared library, `main` included.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
function(add_shared_game name component)
  if(TARGET strata::${component})
    add_library(${name}_code SHARED ${name}.cpp)
    target_link_libraries(${name}_code PRIVATE strata::${component})
    add_executable(${name} ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
    target_link_libraries(${name} PRIVATE ${name}_code)
  endif()
endfunction()

add_shared_game(loader formats)
add_shared_game(speaker audio)
add_shared_game(typesetter ttf)
