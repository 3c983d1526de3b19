# Results that every compiler, processor and C library must give.
foreach(program IN ITEMS autoplay orrery)
  add_executable(${program} ${program}.cpp)
  strata_set_compile_options(${program})
endforeach()
target_link_libraries(autoplay PRIVATE strata_games)
target_link_libraries(orrery PRIVATE strata::formats)

set(programs -DRANDOM_GAME=$<TARGET_FILE:random_game> -DAUTOPLAY=$<TARGET_FILE:autoplay>)
set(script -P ${CMAKE_CURRENT_SOURCE_DIR}/pinned_hashes.cmake)
set(replay ${CMAKE_CURRENT_SOURCE_DIR}/orrery.replay)

add_test(NAME replay.pinned_hashes COMMAND ${CMAKE_COMMAND} ${programs} -DSAVE=half_way.save ${script})
add_test(NAME replay.orrery COMMAND orrery play ${replay})

# glibc chooses among versions of sin and its kin by processor. These runs get the versions for an old one.
add_test(NAME replay.pinned_hashes_without_fma COMMAND ${CMAKE_COMMAND} ${programs} ${script})
add_test(NAME replay.orrery_without_fma COMMAND orrery play ${replay})
set_tests_properties(replay.pinned_hashes_without_fma replay.orrery_without_fma PROPERTIES
  ENVIRONMENT GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-AVX2,-FMA4)

add_custom_target(pin_hashes COMMAND ${CMAKE_COMMAND} ${programs} -DPIN=ON ${script} VERBATIM)
add_dependencies(pin_hashes random_game autoplay)
add_custom_target(record_orrery COMMAND orrery record ${replay} VERBATIM)
