find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
add_test(NAME architecture.floors COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/floors_test.py)
if(CMAKE_NM)
  add_test(NAME architecture.calls COMMAND_EXPAND_LISTS
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/calls.py ${CMAKE_NM} $<TARGET_OBJECTS:strata_engine>)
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
set_target_properties(strata_headers_alone PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
