# Links a program so that it needs only the C library from a player's system.
function(strata_set_up_program target)
  # Unlike a RUNPATH, an RPATH also serves the libraries that the program's libraries need.
  target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections,--disable-new-dtags)
  set_property(TARGET ${target} APPEND PROPERTY BUILD_RPATH "$ORIGIN/lib")
endfunction()
