# find_package(strata) works after `cmake --install`, even once the installation has been moved.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

set(prefix "${SCRATCH}/moved prefix")
run(${CMAKE_COMMAND} --install ${BINARY_DIR} --prefix ${SCRATCH}/prefix)
file(RENAME ${SCRATCH}/prefix ${prefix})
check_sandbox(${prefix})

set(configure_game ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/consumer ${game_machine})
run(${configure_game} -B game -DCMAKE_PREFIX_PATH=${prefix})
run(${CMAKE_COMMAND} --build game)
run(${SCRATCH}/game/game)
expect_match("${output}" "collisions: 1, width: 854, jumps: 1")

# An optional add-on is left out if the installation lacks it, or if the machine lacks its packages.
file(WRITE ${SCRATCH}/optional.cmake "set(STRATA_OPTIONAL teleport ttf CACHE STRING \"\" FORCE)")
run(${configure_game} -B game -C optional.cmake)
expect_match("${output}" "teleport: FALSE.*ttf: FALSE")
run(${configure_game} -B game -DCMAKE_DISABLE_FIND_PACKAGE_TextLibraries=OFF)
expect_match("${output}" "teleport: FALSE.*ttf: TRUE")

# An add-on comes only when it is asked for, and brings its packages.
run(${configure_game} -B game -DSTRATA_COMPONENTS=formats -DSTRATA_OPTIONAL=
  -DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=OFF -DCMAKE_DISABLE_FIND_PACKAGE_pugixml=OFF
  -DCMAKE_DISABLE_FIND_PACKAGE_ZLIB=OFF -DCMAKE_DISABLE_FIND_PACKAGE_zstd=OFF)
run(${CMAKE_COMMAND} --build game --target loader)
file(WRITE ${SCRATCH}/map.tmx "<map orientation='orthogonal' width='5' height='2' tilewidth='8' tileheight='8'/>")
run(${SCRATCH}/game/loader)
expect_match("${output}" "width: 40")

run(${configure_game} -B game -DSTRATA_COMPONENTS=audio -DCMAKE_DISABLE_FIND_PACKAGE_SoundDecoders=OFF)
run(${CMAKE_COMMAND} --build game --target speaker)
file(COPY ${SOURCE_DIR}/tests/audio/fixtures/tone.ogg ${SOURCE_DIR}/assets/ui/display.ttf DESTINATION ${SCRATCH})
run(${SCRATCH}/game/speaker)
expect_match("${output}" "seconds: 0.2")

run(${configure_game} -B game -DSTRATA_COMPONENTS=ttf -DCMAKE_DISABLE_FIND_PACKAGE_TextLibraries=OFF)
run(${CMAKE_COMMAND} --build game --target typesetter)
run(${SCRATCH}/game/typesetter)
expect_match("${output}" "line: 17")

execute_process(COMMAND ${configure_game} -B ${SCRATCH}/game -DSTRATA_COMPONENTS=teleport
  OUTPUT_QUIET ERROR_VARIABLE errors)
expect_match("${errors}" "has no component \"teleport\"")

# It suits a game that was written against any earlier release, and none that needs a later one.
run(${configure_game} -B game -DSTRATA_COMPONENTS= -DSTRATA_WANTED=0.1)
execute_process(COMMAND ${configure_game} -B ${SCRATCH}/game -DSTRATA_WANTED=99 OUTPUT_QUIET ERROR_VARIABLE errors)
expect_match("${errors}" "requested[ \n]+version[ \n]+\"99\"")
clean_up()
