# An SDL that is too old is refused by name, before anything is compiled.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

file(WRITE ${SCRATCH}/sdl/sdl2-config.cmake "set(SDL2_VERSION 2.0.20)")
execute_process(COMMAND ${CMAKE_COMMAND} -S ${SOURCE_DIR} -B ${SCRATCH}/build -G ${GENERATOR}
  -DCMAKE_CXX_COMPILER=${COMPILER} -DSDL2_DIR=${SCRATCH}/sdl OUTPUT_QUIET ERROR_VARIABLE errors)
expect_match("${errors}" "needs SDL 2.26.*2.0.20")
clean_up()
