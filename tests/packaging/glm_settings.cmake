# A GLM setting that would garble the vectors between a game and the libraries is refused, and the others are not.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

file(WRITE ${SCRATCH}/game.cpp "#include <glm/vec2.hpp>\n#include <strata/math.hpp>\n")
function(expect_with settings pattern)
  list(TRANSFORM settings PREPEND -DGLM_FORCE_)
  execute_process(COMMAND ${COMPILER} -std=c++20 -fsyntax-only -I${SOURCE_DIR}/engine/include -idirafter ${GLM_DIR}
    ${settings} ${SCRATCH}/game.cpp RESULT_VARIABLE status ERROR_VARIABLE errors)
  expect_match("${status}: ${errors} with ${settings}" "${pattern}")
endfunction()

set(refused "^1: .*Strata cannot be used with a GLM setting")
expect_with(CTOR_INIT "${refused}")
expect_with(SIZE_T_LENGTH "${refused}")
expect_with("INTRINSICS;DEFAULT_ALIGNED_GENTYPES" "${refused}")
expect_with("INTRINSICS;SWIZZLE" "${refused}")
expect_with("INTRINSICS;ALIGNED_GENTYPES;EXPLICIT_CTOR;DEPTH_ZERO_TO_ONE" "^0: ")
expect_with(SWIZZLE "^0: ")
clean_up()
