find_package(spdlog REQUIRED)

# A library, so that the tests and the benchmarks play the games too.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(strata_games STATIC ${sources})
target_include_directories(strata_games PUBLIC ..)
target_link_libraries(strata_games PUBLIC strata::formats strata::audio strata::ttf spdlog::spdlog)
target_compile_definitions(strata_games INTERFACE GAME_ASSETS="${PROJECT_SOURCE_DIR}/assets")
strata_set_compile_options(strata_games)
