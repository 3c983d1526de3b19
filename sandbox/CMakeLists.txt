strata_find_packages(SDL2 SDL2_image CLI11)

# The scenes that are folders. They are a library, so that the tests can play them without drawing.
file(GLOB sources CONFIGURE_DEPENDS scenes/*/*.cpp)
add_library(strata_scenes STATIC ${sources})
target_link_libraries(strata_scenes PUBLIC strata_games)
strata_set_compile_options(strata_scenes)

file(GLOB sources CONFIGURE_DEPENDS *.cpp files/*.cpp scenes/*.cpp)
add_executable(strata_sandbox ${sources})
target_include_directories(strata_sandbox PRIVATE .)
target_link_libraries(strata_sandbox PRIVATE strata_scenes CLI11::CLI11)
strata_link_either(strata_sandbox SDL2_image::SDL2_image SDL2_image::SDL2_image-static)
strata_set_compile_options(strata_sandbox)

if(STRATA_PLATFORM)
  set_source_files_properties(art.cpp PROPERTIES COMPILE_DEFINITIONS ASSETS_FROM_PROGRAM="assets")
  strata_package(strata_sandbox TITLE "Strata's sandbox" ASSETS ../assets EXCLUDE "^assets/art/" ICON starter/icon.png)
  return()
endif()

# The program looks for its assets in one place, relative to itself. The build tree mirrors an installation.
set(installed_assets ${CMAKE_INSTALL_DATADIR}/strata/assets)
file(RELATIVE_PATH assets_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/strata/assets)
set_source_files_properties(art.cpp PROPERTIES COMPILE_DEFINITIONS ASSETS_FROM_PROGRAM="${assets_from_program}")
set_target_properties(strata_sandbox PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)

file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/assets ${PROJECT_SOURCE_DIR}/assets/*)
list(FILTER assets EXCLUDE REGEX "^art/")
foreach(asset IN LISTS assets)
  configure_file(../assets/${asset} ${PROJECT_BINARY_DIR}/bin/${assets_from_program}/${asset} COPYONLY)
endforeach()

add_subdirectory(examples)

if(STRATA_INSTALL)
  install(TARGETS strata_sandbox)
  install(DIRECTORY ../assets/ DESTINATION ${installed_assets} PATTERN art EXCLUDE)
endif()
