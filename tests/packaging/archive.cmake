# The CPack archive works wherever it is unpacked, and carries the manual and the starter project.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/starter.cmake)

run(${CMAKE_CPACK_COMMAND} --config ${BINARY_DIR}/CPackConfig.cmake -B ${SCRATCH})
file(GLOB archive ${SCRATCH}/strata-*.tar.gz)
file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${SCRATCH}/unpacked)
file(GLOB prefix ${SCRATCH}/unpacked/strata-*)

set(manual ${prefix}/share/doc/strata)
file(GLOB_RECURSE pages RELATIVE ${SOURCE_DIR} ${SOURCE_DIR}/docs/*.md ${SOURCE_DIR}/docs/images/*)
foreach(page IN ITEMS README.md CHANGELOG.md ${pages})
  run(${CMAKE_COMMAND} -E compare_files ${SOURCE_DIR}/${page} ${manual}/${page})
endforeach()

check_starter(${manual}/sandbox/starter "From a release" ${prefix})
check_sandbox(${prefix})
clean_up()
