# The CPack archive works wherever it is unpacked.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

run(${CMAKE_CPACK_COMMAND} --config ${BINARY_DIR}/CPackConfig.cmake -B ${SCRATCH})
file(GLOB archive ${SCRATCH}/strata-*.tar.gz)
file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${SCRATCH}/unpacked)
file(GLOB prefix ${SCRATCH}/unpacked/strata-*)
check_game(-DCMAKE_PREFIX_PATH=${prefix})
check_sandbox(${prefix})
