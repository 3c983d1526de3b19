# A Linux package: the program, with its assets beside it and its shared libraries in lib/.

function(fill_package)
  copy_game()
  cmake_path(GET PROGRAM FILENAME name)
  file(RPATH_SET FILE ${FOLDER}/${name} NEW_RPATH "$ORIGIN/lib")

  # These have to match the player's kernel, drivers or servers.
  set(systems_own "^ld-" "^lib(c|m|dl|rt|pthread|resolv|util|gcc_s|stdc\\+\\+)\\.so"
    "^lib(E?GL|OpenGL|vulkan|drm|gbm|X|xcb|wayland|asound|pulse|pipewire)")
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${PROGRAM} RESOLVED_DEPENDENCIES_VAR shared
    PRE_EXCLUDE_REGEXES ${systems_own})
  foreach(library IN LISTS shared)
    cmake_path(GET library FILENAME name)
    copy_asset(${library} lib/${name})
  endforeach()
endfunction()

function(write_archive)
  strata_run("write the archive" ${CMAKE_COMMAND} -E tar czf ${package}.tar.gz ${package} WORKING_DIRECTORY ${stage})
endfunction()
