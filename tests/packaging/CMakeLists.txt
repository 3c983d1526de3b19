# The tests work outside the checkout. The folder keeps its name from run to run, for the compiler's cache.
set(temporary /tmp)
if(DEFINED ENV{TMPDIR})
  file(REAL_PATH $ENV{TMPDIR} temporary)
endif()
string(MD5 build_hash ${PROJECT_BINARY_DIR})

# Each test is a script that uses Strata as someone outside the checkout would.
function(add_packaging_test name)
  add_test(NAME packaging.${name} COMMAND ${CMAKE_COMMAND}
    -DSOURCE_DIR=${PROJECT_SOURCE_DIR}
    -DBINARY_DIR=${PROJECT_BINARY_DIR}
    -DSCRATCH=${temporary}/strata-${name}-${build_hash}
    -DGENERATOR=${CMAKE_GENERATOR}
    -DCOMPILER=${CMAKE_CXX_COMPILER}
    -DLAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
    -DFRAME_WATCHER=$<TARGET_FILE:frame_watcher>
    -DGLM_DIR=$<TARGET_PROPERTY:glm::glm,INTERFACE_INCLUDE_DIRECTORIES>
    -DHAS_SANDBOX=${STRATA_BUILD_SANDBOX}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake)
  set_tests_properties(packaging.${name} PROPERTIES ENVIRONMENT SDL_VIDEODRIVER=offscreen)
endfunction()

# A sanitized library links only into a sanitized program.
if(STRATA_INSTALL AND NOT STRATA_SANITIZE)
  add_packaging_test(installed)
  add_packaging_test(archive)
  add_packaging_test(fetched)
  add_packaging_test(old_sdl)
  add_packaging_test(old_compiler)
  add_packaging_test(glm_settings)
  # These write the build's install manifest.
  set_tests_properties(packaging.installed packaging.archive packaging.old_compiler PROPERTIES RESOURCE_LOCK install)
endif()

find_package(X11 QUIET)
if(X11_FOUND AND NOT STRATA_SANITIZE)
  add_library(after_system_macros OBJECT after_system_macros.cpp)
  target_link_libraries(after_system_macros PRIVATE strata::engine X11::X11)
  strata_set_compile_options(after_system_macros)
  set_target_properties(after_system_macros PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()

# Puts the games in the compilation database, for clang-tidy.
add_executable(consumer_game EXCLUDE_FROM_ALL consumer/main.cpp)
target_link_libraries(consumer_game PRIVATE strata::engine ${CMAKE_DL_LIBS})
add_library(consumer_plugin MODULE EXCLUDE_FROM_ALL consumer/plugin.cpp)
target_link_libraries(consumer_plugin PRIVATE strata::engine)
add_executable(starter_game EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/sandbox/starter/main.cpp)
target_link_libraries(starter_game PRIVATE strata::engine)
add_executable(consumer_loader EXCLUDE_FROM_ALL consumer/loader.cpp)
target_link_libraries(consumer_loader PRIVATE strata::formats)
add_executable(consumer_speaker EXCLUDE_FROM_ALL consumer/speaker.cpp)
target_link_libraries(consumer_speaker PRIVATE strata::audio)
add_executable(consumer_typesetter EXCLUDE_FROM_ALL consumer/typesetter.cpp)
target_link_libraries(consumer_typesetter PRIVATE strata::ttf)
