# A web package: a page, the game's code in one or two builds, and all its assets in one compressed file.

# Sets `result` to the text as a JSON string that may stand inside a script element.
function(json_string text result)
  string(REGEX REPLACE "[\\\"]" "\\\\\\0" text "${text}")
  string(REPLACE "<" "\\u003c" text "${text}")
  string(REPLACE "\n" "\\n" text "${text}")
  string(REPLACE "\t" "\\t" text "${text}")
  set(${result} "\"${text}\"" PARENT_SCOPE)
endfunction()

# Sets `result` to what page.js knows of a download. The digest keeps a browser from mixing two releases in its cache.
function(describe_download name result)
  file(SIZE ${FOLDER}/${name} size)
  file(MD5 ${FOLDER}/${name} digest)
  string(SUBSTRING ${digest} 0 8 digest)
  string(REPLACE "+" "%2B" name ${name})
  set(${result} "{\"url\": \"${name}?${digest}\", \"size\": ${size}}" PARENT_SCOPE)
endfunction()

function(compress from to)
  file(ARCHIVE_CREATE OUTPUT ${to} PATHS ${from} FORMAT raw COMPRESSION GZip)
endfunction()

# Sets `result` to what page.js knows of the build whose files start with `stem`.
function(add_build stem result)
  cmake_path(GET stem FILENAME name)
  file(COPY ${stem}.js ${stem}.wasm DESTINATION ${FOLDER})
  describe_download(${name}.js script)
  describe_download(${name}.wasm code)
  set(${result} "{\"script\": ${script}, \"code\": ${code}}" PARENT_SCOPE)
  foreach(library IN LISTS libraries)
    strata_read_recipe(${library})
    if(recipe_LGPL)
      file(MAKE_DIRECTORY ${FOLDER}/licenses/relink)
      compress(${stem}.tar ${FOLDER}/licenses/relink/${name}.tar.gz)
    endif()
  endforeach()
endfunction()

function(pack_asset file name)
  file(SIZE "${file}" size)
  json_string("${name}" name)
  set_property(GLOBAL APPEND_STRING PROPERTY listed ", [${name}, ${size}]")
  execute_process(COMMAND sh -c "cat \"$0\" >> \"$1\"" "${file}" ${game_WORK}/assets COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(fill_package)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  add_build(${CMAKE_BINARY_DIR}/programs/${game_NAME} jspi)
  set(asyncify null)
  if(STRATA_WEB_FALLBACK)
    add_build(${CMAKE_BINARY_DIR}/asyncify/programs/${game_NAME}-asyncify asyncify)
  endif()

  # It starts with a line, so that it is never empty and never looks compressed.
  file(WRITE ${game_WORK}/assets "Strata\n")
  foreach(library IN LISTS libraries)
    file(GLOB own ${folder_of_${library}}/assets/*)
    list(APPEND game_ASSETS ${own})
  endforeach()
  for_each_asset(pack_asset)
  get_property(files GLOBAL PROPERTY listed)
  string(REGEX REPLACE "^, " "" files "${files}")
  compress(${game_WORK}/assets ${FOLDER}/${game_NAME}.data)
  file(REMOVE ${game_WORK}/assets)
  describe_download(${game_NAME}.data assets)

  set(icon "data:,")
  if(game_ICON)
    set(icon icon.png)
    copy_asset(${game_ICON} ${icon})
  endif()
  string(REPLACE "&" "&amp;" title "${game_TITLE}")
  string(REPLACE "<" "&lt;" title "${title}")
  file(READ ${here}/page.js page_script)
  configure_file(${here}/index.html.in ${FOLDER}/index.html @ONLY)

  add_notice(emscripten "Emscripten's runtime, under the MIT licence" ${EMSCRIPTEN_ROOT_PATH}/LICENSE)
  add_notice(musl "musl, under the MIT licence" ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
endfunction()

# itch.io wants index.html at the top.
function(write_archive)
  file(GLOB entries RELATIVE ${FOLDER} ${FOLDER}/*)
  strata_run("write the archive" ${CMAKE_COMMAND} -E tar cf ../${package}.zip --format=zip ${entries}
    WORKING_DIRECTORY ${FOLDER})
endfunction()
