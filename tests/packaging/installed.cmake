# find_package(strata) works after `cmake --install`, even once the installation has been moved.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

set(prefix "${SCRATCH}/moved prefix")
run(${CMAKE_COMMAND} --install ${BINARY_DIR} --prefix ${SCRATCH}/prefix)
file(RENAME ${SCRATCH}/prefix ${prefix})
check_game(-DCMAKE_PREFIX_PATH=${prefix})
check_sandbox(${prefix})

execute_process(COMMAND ${configure_game} -B ${SCRATCH}/game -DSTRATA_COMPONENTS=teleport
  OUTPUT_QUIET ERROR_VARIABLE errors)
expect_match("${errors}" "has no component \"teleport\"")
