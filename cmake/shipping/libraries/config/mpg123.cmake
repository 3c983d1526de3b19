set(PACKAGE_VERSION ${recipe_VERSION})
set(API_VERSION 47)
set(INCLUDE_STDLIB_H "#include <stdlib.h>")
set(INCLUDE_SYS_TYPE_H "#include <sys/types.h>")
set(BUILD_NO_LARGENAME 1)
configure_file(${source}/src/libmpg123/mpg123.h.in ${CMAKE_INSTALL_PREFIX}/include/mpg123.h @ONLY)

if(EMSCRIPTEN)
  target_compile_definitions(mpg123 PRIVATE RUNTIME_TABLES)  # a smaller download, but safe only with one thread
endif()

# The name that the library has everywhere, so that a player's own copy fits.
if(WIN32)
  set_target_properties(mpg123 PROPERTIES OUTPUT_NAME mpg123-0)
  install(TARGETS mpg123 ARCHIVE DESTINATION lib)
elseif(NOT EMSCRIPTEN)
  set_target_properties(mpg123 PROPERTIES SOVERSION 0)
endif()
