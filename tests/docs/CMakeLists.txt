# Every C++ listing in the manual is compiled, and those that are whole programs are run.
find_package(Python3 REQUIRED COMPONENTS Interpreter)

function(extract_listings name)
  add_custom_command(OUTPUT ${name}.cpp DEPENDS listings.py ${ARGN}
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/listings.py ${name}.cpp ${ARGN})
endfunction()

file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN ITEMS README.md docs/guide/first-game.md)
  cmake_path(GET page STEM name)
  list(REMOVE_ITEM pages ${PROJECT_SOURCE_DIR}/${page})
  extract_listings(${name} ${PROJECT_SOURCE_DIR}/${page})
  add_executable(docs_${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(docs_${name} PRIVATE strata::engine)
  strata_set_compile_options(docs_${name})
  set_target_properties(docs_${name} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  add_game_test(docs.${name} docs_${name})
endforeach()

extract_listings(fragments ${pages})
add_library(docs_fragments OBJECT fragments.cpp)
target_include_directories(docs_fragments PRIVATE ..)
target_link_libraries(docs_fragments PRIVATE strata::engine spdlog::spdlog)
set_target_properties(docs_fragments PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
# A listing may make a value only to show its type.
target_compile_options(docs_fragments PRIVATE -Wno-unused)
