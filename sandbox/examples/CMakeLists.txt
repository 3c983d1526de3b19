# Each file is a program, example_<name>, which is run from the project's folder.
file(GLOB examples CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS examples)
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})

  # It links only the add-ons whose headers it includes, as a game would.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(STRINGS ${source} add_ons REGEX "^#include <strata/(audio|formats|ttf)\\.hpp>")
  list(TRANSFORM add_ons REPLACE ".*/(.*)\\.hpp.*" "strata::\\1")
  target_link_libraries(example_${name} PRIVATE strata::engine ${add_ons})

  strata_set_compile_options(example_${name})
  strata_optimise_less(example_${name} -O0)
  strata_precompile_headers(example_${name} FROM strata_sandbox)
  set_target_properties(example_${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin> EXCLUDE_FROM_ALL $<NOT:$<BOOL:${STRATA_BUILD_TESTS}>>)
endforeach()
