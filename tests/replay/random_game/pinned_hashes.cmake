# Whatever the compiler and its optimisation, each seed's game ends with the hash that it has always had. So does
# the game that goes on from a save made half way through.
cmake_minimum_required(VERSION 3.22)

# For seeds 1 and up, after 600 ticks. Change them only with a change that is meant to alter how a game plays.
set(hashes
  18273973866481216623 5952740356924353112 9229692471296471930 14495651871107575063
  8183738810900226912 15913263153953689948 7508975050144231946 15927907582487244669)

# glibc chooses among versions of sin and its kin by processor, and they round differently.
set(ENV{GLIBC_TUNABLES} glibc.cpu.hwcaps=-FMA,-AVX2,-FMA4)

function(play)
  execute_process(COMMAND ${PROGRAM} ${ARGN}
    OUTPUT_VARIABLE hash OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(hash ${hash} PARENT_SCOPE)
endfunction()

function(expect_hash expected)
  play(${ARGN})
  if(NOT hash STREQUAL expected)
    list(JOIN ARGN " " arguments)
    message(SEND_ERROR "random_game ${arguments} gave ${hash}, not ${expected}")
  endif()
endfunction()

set(seed 0)
foreach(expected IN LISTS hashes)
  math(EXPR seed "${seed} + 1")
  expect_hash(${expected} seed=${seed} ticks=600)
  play(seed=${seed} ticks=300 save=seed-${seed}.save)
  expect_hash(${expected} load=seed-${seed}.save ticks=300)
endforeach()
