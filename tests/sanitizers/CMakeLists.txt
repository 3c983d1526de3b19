add_executable(sanitizer_faults faults.cpp)
target_compile_features(sanitizer_faults PRIVATE cxx_std_20)
target_link_libraries(sanitizer_faults PRIVATE SDL2::SDL2)

if(STRATA_SANITIZE)
  foreach(fault IN ITEMS none leak overflow dangling)
    add_test(NAME sanitizers.${fault} COMMAND sanitizer_faults ${fault})
    set_tests_properties(sanitizers.${fault} PROPERTIES
      ENVIRONMENT SDL_VIDEODRIVER=offscreen FAIL_REGULAR_EXPRESSION survived)
  endforeach()
  set_tests_properties(sanitizers.leak PROPERTIES PASS_REGULAR_EXPRESSION "detected memory leaks")
  set_tests_properties(sanitizers.overflow PROPERTIES PASS_REGULAR_EXPRESSION "signed integer overflow")
  set_tests_properties(sanitizers.dangling PROPERTIES PASS_REGULAR_EXPRESSION "heap-use-after-free")
endif()
