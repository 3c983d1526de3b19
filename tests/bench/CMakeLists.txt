foreach(package IN ITEMS SDL2 spdlog benchmark Boost)
  find_package(${package} REQUIRED)
endforeach()
find_package(SFML 2.5 REQUIRED COMPONENTS graphics)
# Chipmunk ships no CMake package.
find_path(STRATA_CHIPMUNK_INCLUDE chipmunk/chipmunk.h REQUIRED)
find_library(STRATA_CHIPMUNK_LIBRARY chipmunk REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/peer_(box2d|raylib).cpp$")
add_executable(strata_bench ${sources} ../sdl/allocations.cpp)
set_target_properties(strata_bench PROPERTIES UNITY_BUILD OFF)
target_include_directories(strata_bench SYSTEM PRIVATE ${STRATA_CHIPMUNK_INCLUDE})
target_link_libraries(strata_bench PRIVATE
  strata_games SDL2::SDL2 spdlog::spdlog benchmark::benchmark Boost::boost sfml-graphics
  ${STRATA_CHIPMUNK_LIBRARY})
target_include_directories(strata_bench PRIVATE ..)
target_compile_definitions(strata_bench PRIVATE CORPUS="${PROJECT_SOURCE_DIR}/../shared/corpus")

# raylib is raced if it is installed. One that was built for link-time optimisation is inlined into its contender.
find_package(raylib 6 QUIET)
if(raylib_FOUND)
  target_sources(strata_bench PRIVATE peer_raylib.cpp)
  set_source_files_properties(peer_raylib.cpp PROPERTIES COMPILE_OPTIONS "-flto;$<$<CXX_COMPILER_ID:GNU>:-finline-limit=2000>")
  target_link_options(strata_bench PRIVATE -flto=auto)
  target_link_libraries(strata_bench PRIVATE raylib)
  target_compile_definitions(strata_bench PRIVATE RAYLIB_IS_INSTALLED)
endif()

# So is Box2D 3.
find_package(box2d 3.1 QUIET)
if(box2d_FOUND)
  target_sources(strata_bench PRIVATE peer_box2d.cpp)
  target_link_libraries(strata_bench PRIVATE box2d::box2d)
  target_compile_definitions(strata_bench PRIVATE BOX2D_IS_INSTALLED)
endif()
