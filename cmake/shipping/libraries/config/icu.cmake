# Cuts ICU's 30 MB of data down to what breaks lines: the rules, and the words of the scripts that have no spaces.
find_program(icupkg icupkg PATHS /usr/sbin)
if(NOT icupkg)
  message(FATAL_ERROR "A package with strata::ttf needs ICU's tool icupkg. On Debian, install icu-devtools.")
endif()

function(run_icupkg action items)
  list(TRANSFORM items REPLACE ".+" "brkitr/\\0\n")
  file(WRITE ${PROJECT_BINARY_DIR}/items.txt ${items})
  execute_process(COMMAND ${icupkg} --ignore-deps ${action} items.txt ${ARGN} WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
    COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(rules res_index.res root.res line.brk)
set(words burmesedict.dict khmerdict.dict laodict.dict thaidict.dict)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/brkitr)
run_icupkg(--extract "${rules};${words}" ${source}/source/data/in/icudt72l.dat)
if(EMSCRIPTEN)
  # The words are 1 MB that hardly compresses, so a page has them among its assets and not in its code.
  run_icupkg(--add "${rules}" new icudt72l.dat)
  list(TRANSFORM words PREPEND ${PROJECT_BINARY_DIR}/brkitr/)
  install(FILES ${words} DESTINATION assets/icudt72l/brkitr)
  target_compile_definitions(icu PRIVATE ICU_DATA_DIR="/")
else()
  run_icupkg(--add "${rules};${words}" new icudt72l.dat)
  target_compile_definitions(icu PRIVATE UCONFIG_NO_FILE_IO=1)
endif()

file(READ ${PROJECT_BINARY_DIR}/icudt72l.dat bytes HEX)
string(REGEX REPLACE ".." "0x\\0," bytes ${bytes})
file(WRITE ${PROJECT_BINARY_DIR}/data.c "_Alignas(16) const unsigned char icudt72_dat[] = {${bytes}};\n")
target_sources(icu PRIVATE ${PROJECT_BINARY_DIR}/data.c)
