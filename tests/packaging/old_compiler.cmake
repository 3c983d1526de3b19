# A compiler that is too old is refused by name, both by Strata's own build and by the installed package.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

run(${CMAKE_COMMAND} --install ${BINARY_DIR} --prefix ${SCRATCH}/prefix)

# Configures the project in `source` as if the compiler were that one, and sets `status` and `errors`.
function(configure_as id version source)
  file(WRITE ${SCRATCH}/pretend.cmake "set(CMAKE_CXX_COMPILER_ID ${id})\nset(CMAKE_CXX_COMPILER_VERSION ${version})")
  cmake_path(GET source FILENAME name)
  execute_process(COMMAND ${CMAKE_COMMAND} -S ${source} -B ${SCRATCH}/build/${name} ${game_machine}
    -DCMAKE_PROJECT_INCLUDE=${SCRATCH}/pretend.cmake -DCMAKE_PREFIX_PATH=${SCRATCH}/prefix ${ARGN}
    RESULT_VARIABLE status OUTPUT_QUIET ERROR_VARIABLE errors)
  string(REGEX REPLACE "[ \n]+" " " errors "${errors}")
  set(status ${status} PARENT_SCOPE)
  set(errors "${errors}" PARENT_SCOPE)
endfunction()

function(check_oldest id too_old oldest)
  foreach(part IN ITEMS FORMATS AUDIO TTF SANDBOX TESTS)
    list(APPEND engine_alone -DSTRATA_BUILD_${part}=OFF)
  endforeach()
  foreach(source IN ITEMS ${SOURCE_DIR} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/consumer)
    configure_as(${id} ${too_old} ${source} ${engine_alone})
    expect_match("${status}: ${errors}" "^1: .*needs GCC 11 or Clang 16.* is version ${too_old}")
    configure_as(${id} ${oldest} ${source} ${engine_alone})
    expect_match("${status}: ${errors}" "^0: ")
  endforeach()
endfunction()

check_oldest(GNU 10.5.0 11.1.0)
check_oldest(Clang 15.0.7 16.0.0)
clean_up()
