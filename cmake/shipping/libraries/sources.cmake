# Gets the libraries' source. It is Debian 12's, with Debian's patches, so a package holds the versions that Strata is
# tested with. Run as a script, this downloads every library's source ahead of any build.
cmake_policy(VERSION 3.22)
include(${CMAKE_CURRENT_LIST_DIR}/../cache.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/recipes.cmake)

# Sets `result` to a library's two archives, the authors' and then Debian's, or to "" unless both are in the cache.
function(strata_source_archives library result)
  strata_cache_folder(cache)
  strata_read_recipe(${library})
  file(GLOB original ${cache}/archives/${library}_${recipe_VERSION}.orig.tar.*)
  list(FILTER original EXCLUDE REGEX "\\.asc$")
  file(GLOB patches ${cache}/archives/${library}_${recipe_VERSION}-*.debian.tar.xz)
  set(${result} "" PARENT_SCOPE)
  if(original AND patches)
    list(SORT patches COMPARE NATURAL)
    list(GET patches -1 patches)
    set(${result} ${original} ${patches} PARENT_SCOPE)
  endif()
endfunction()

# Downloads what the cache lacks. apt checks it against Debian's signature, and keeps its lists in a folder of its own,
# so this needs no root and changes nothing in the system.
function(strata_download_sources)
  strata_cache_folder(cache)
  file(LOCK ${cache}/archives.lock GUARD FUNCTION)
  set(missing "")
  set(names "")
  foreach(library IN LISTS ARGN)
    strata_source_archives(${library} archives)
    if(NOT archives)
      strata_read_recipe(${library})
      list(APPEND missing ${library})
      string(APPEND names "\n  ${library}_${recipe_VERSION}.orig.tar.*  ${library}_${recipe_VERSION}-*.debian.tar.xz")
    endif()
  endforeach()
  if(NOT missing)
    return()
  endif()

  find_program(apt_get apt-get NO_CACHE)
  set(keyring /usr/share/keyrings/debian-archive-keyring.gpg)
  set(mirror "$ENV{STRATA_DEBIAN_MIRROR}")
  if(apt_get AND NOT mirror)
    execute_process(COMMAND ${apt_get} indextargets --format "$(REPO_URI)" "Origin: Debian" "Label: Debian"
      OUTPUT_VARIABLE mirror)
    string(REGEX MATCH "^[^\n]+" mirror "${mirror}\n")
  endif()
  if(NOT apt_get OR NOT mirror OR NOT EXISTS ${keyring})
    message(FATAL_ERROR "Strata builds a package's libraries from Debian 12's source, and knows no mirror of Debian. \
On Debian, run \"apt-get update\". On Ubuntu, install debian-archive-keyring, and set STRATA_DEBIAN_MIRROR in the \
environment to one from https://www.debian.org/mirror/list. Elsewhere, copy these files from a mirror's pool/main into \
${cache}/archives:${names}")
  endif()

  list(JOIN missing " " text)
  message(NOTICE "strata: Downloading the source of ${text}")
  set(work ${cache}/download)
  file(REMOVE_RECURSE ${work})
  file(MAKE_DIRECTORY ${work}/lists/partial ${work}/parts ${cache}/archives)
  file(WRITE ${work}/sources.list "deb-src [signed-by=${keyring}] ${mirror} bookworm main\n")
  set(apt ${apt_get} -o Dir::Etc::SourceList=${work}/sources.list -o Dir::Etc::SourceParts=${work}/parts
    -o Dir::State::Lists=${work}/lists -o Dir::Cache=${work} -o Acquire::Retries=3)
  strata_run("read Debian's list of sources" ${apt} update --error-on=any)
  foreach(part IN ITEMS tar diff)
    strata_run("download the source of ${text}" ${apt} source --only-source --download-only --${part}-only ${missing}
      WORKING_DIRECTORY ${work})
  endforeach()
  # Only now, so that the cache never holds half of a file.
  file(GLOB archives RELATIVE ${work} ${work}/*.orig.tar.* ${work}/*.debian.tar.xz)
  foreach(archive IN LISTS archives)
    file(RENAME ${work}/${archive} ${cache}/archives/${archive})
  endforeach()
  file(REMOVE_RECURSE ${work})
endfunction()

# Unpacks a library's patched source as `folder`.
function(strata_unpack_source library folder)
  strata_source_archives(${library} archives)
  if(NOT archives)
    message(FATAL_ERROR "Debian's mirror has another version of ${library} than Strata's recipe names.")
  endif()
  list(GET archives 0 original)
  list(GET archives 1 patches)
  file(ARCHIVE_EXTRACT INPUT ${original} DESTINATION ${folder}-unpacked)
  file(GLOB top ${folder}-unpacked/*)
  file(RENAME ${top} ${folder})
  file(ARCHIVE_EXTRACT INPUT ${patches} DESTINATION ${folder})
  if(EXISTS ${folder}/debian/patches/series)
    find_program(patch_program patch NO_CACHE REQUIRED)
    file(STRINGS ${folder}/debian/patches/series series REGEX "^[^# ]")
    foreach(patch IN LISTS series)
      # FreeType's manual and demos come in archives of their own, which are not unpacked.
      file(STRINGS ${folder}/debian/patches/${patch} elsewhere REGEX "^--- [^/]+/ft2(docs|demos)/")
      if(NOT elsewhere)
        strata_run("patch ${library}" ${patch_program} --batch -p1 -i debian/patches/${patch}
          WORKING_DIRECTORY ${folder})
      endif()
    endforeach()
  endif()
endfunction()

if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  get_property(libraries GLOBAL PROPERTY STRATA_RECIPES)
  strata_download_sources(${libraries})
endif()
