# Each file is a program, example_<name>, which is run from the project's folder.
file(GLOB examples CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS examples)
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE strata::formats)
  strata_set_compile_options(example_${name})
  set_target_properties(example_${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin> EXCLUDE_FROM_ALL $<NOT:$<BOOL:${STRATA_BUILD_TESTS}>>)
endforeach()
