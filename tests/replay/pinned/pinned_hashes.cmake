# Each game ends with the hash that hashes.txt gives for it. If SAVE names a scratch file, so does each random game
# that goes on from a save made half way through. With PIN, this writes hashes.txt instead.
cmake_minimum_required(VERSION 3.22)

set(pins_file ${CMAKE_CURRENT_LIST_DIR}/hashes.txt)
if(NOT PIN)
  file(STRINGS ${pins_file} pins)
endif()

function(play)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE hash OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(hash ${hash} PARENT_SCOPE)
endfunction()

# pin(<name> <command>...)
function(pin name)
  play(${ARGN})
  if(PIN)
    set(pins "${pins}${name} ${hash}\n" PARENT_SCOPE)
  elseif(NOT "${name} ${hash}" IN_LIST pins)
    list(JOIN ARGN " " command)
    message(SEND_ERROR "${command} gave ${hash}, which is not the hash of ${name} in ${pins_file}. "
      "If the game is meant to play differently, build the target pin_hashes.")
  endif()
endfunction()

foreach(seed RANGE 1 8)
  pin(random_game_${seed} ${RANDOM_GAME} seed=${seed} ticks=600)
  if(SAVE)
    play(${RANDOM_GAME} seed=${seed} ticks=300 save=${SAVE})
    pin(random_game_${seed} ${RANDOM_GAME} load=${SAVE} ticks=300)
  endif()
endforeach()

pin(platformer ${AUTOPLAY} platformer 600 0)
pin(survivors ${AUTOPLAY} survivors 900 0)
pin(survivors_horde ${AUTOPLAY} survivors 120 200)
pin(tactics ${AUTOPLAY} tactics 900 40)
pin(open_world ${AUTOPLAY} open-world 1200 0)
pin(adventure ${AUTOPLAY} adventure 12000 0)

if(PIN)
  file(WRITE ${pins_file} "${pins}")
endif()
