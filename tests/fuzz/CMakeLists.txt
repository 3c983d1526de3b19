# The targets are ordinary code. test_fuzz gives them their seeds, and strata_fuzzer what libFuzzer makes of those.
foreach(package IN ITEMS nlohmann_json pugixml spdlog ZLIB)
  find_package(${package} REQUIRED)
endforeach()

add_library(fuzz_settings INTERFACE)
target_include_directories(fuzz_settings INTERFACE .. ${PROJECT_SOURCE_DIR}/engine/src)
target_compile_definitions(fuzz_settings INTERFACE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz_settings INTERFACE
  strata::formats strata::audio strata::ttf nlohmann_json::nlohmann_json pugixml::pugixml spdlog::spdlog ZLIB::ZLIB)

# Built with the tests too, which keeps it compiling.
add_library(fuzz_entry OBJECT libfuzzer/entry.cpp)
target_link_libraries(fuzz_entry PRIVATE fuzz_settings)

if(STRATA_BUILD_TESTS)
  target_link_libraries(test_fuzz PRIVATE fuzz_settings random_game_code random_journey_code)
endif()

if(STRATA_BUILD_FUZZERS)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "_test\\.cpp$")
  file(GLOB games CONFIGURE_DEPENDS ../replay/random_game/random_game.cpp ../replay/random_journey/*.cpp)
  add_executable(strata_fuzzer ${sources} ${games})
  set_source_files_properties(confinement.cpp ${games} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(strata_fuzzer PRIVATE fuzz_settings fuzz_entry)
  target_link_options(strata_fuzzer PRIVATE -fsanitize=fuzzer)
  # Only the engine's coverage counts.
  target_compile_options(fuzz_settings INTERFACE -fno-sanitize=fuzzer-no-link)
  add_custom_target(fuzzers DEPENDS strata_fuzzer)
endif()
