find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
add_test(NAME architecture.floors COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/floors_test.py)
if(CMAKE_NM)
  add_test(NAME architecture.calls COMMAND_EXPAND_LISTS
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/calls.py ${CMAKE_NM} "$<FILTER:$<TARGET_OBJECTS:strata_engine>,EXCLUDE,cmake_pch>")
  set(libraries strata_engine strata_formats strata_audio strata_ttf strata_games random_game_code)
  list(TRANSFORM libraries REPLACE ".+" "$<TARGET_FILE:\\0>")
  if(STRATA_BUILD_SANDBOX)
    list(APPEND libraries "$<FILTER:$<TARGET_OBJECTS:strata_sandbox>,EXCLUDE,cmake_pch>")
  endif()
  add_test(NAME architecture.inexact_maths COMMAND_EXPAND_LISTS
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/inexact_maths.py ${CMAKE_NM} ${libraries})
endif()

# Each public header compiles alone and without warnings, with no package in reach but GLM. Sanitizers would
# add nothing to that but time.
if(STRATA_SANITIZE)
  return()
endif()
set(include_dir ${PROJECT_SOURCE_DIR}/engine/include)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${include_dir} ${include_dir}/*.hpp)
add_library(strata_headers_alone OBJECT)
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <${header}>\n")
  target_sources(strata_headers_alone PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${header}.cpp)
endforeach()
target_compile_features(strata_headers_alone PRIVATE cxx_std_20)
target_include_directories(strata_headers_alone PRIVATE ${include_dir})
target_link_libraries(strata_headers_alone PRIVATE glm::glm)
strata_set_compile_options(strata_headers_alone)
if(STRATA_PRECOMPILE_HEADERS)
  # Four times as fast. A missing include of Strata's own still shows, and the debug preset also shows a standard one.
  target_precompile_headers(strata_headers_alone PRIVATE
    <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory> <optional> <span> <string> <variant> <vector>)
  set_property(TARGET strata_headers_alone PROPERTY CXX_COMPILER_LAUNCHER "")
endif()
set_target_properties(strata_headers_alone PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
