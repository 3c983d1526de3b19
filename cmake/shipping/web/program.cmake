# Links a program for browsers. Its stack is suspended whenever it waits for a frame or for the storage, so `main` is
# the same as on a desktop. JSPI does that. For browsers that lack it, a second build does it with Asyncify.

# The engine's fast paths for SSE2 become WebAssembly's own vectors.
add_compile_options(-msse2)

function(strata_set_up_program target)
  set(runtime ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/runtime.js)
  target_link_options(${target} PRIVATE "SHELL:--js-library \"${runtime}\""
    -sENVIRONMENT=web -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sFORCE_FILESYSTEM
    -sEXPORT_EXCEPTION_HANDLING_HELPERS -sEXPORTED_RUNTIME_METHODS=FS,ccall -sGL_ENABLE_GET_PROC_ADDRESS
    -Wno-experimental -Wno-version-check)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/uncaught.cpp)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${runtime})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${CMAKE_BINARY_DIR}/programs>)

  if(STRATA_ASYNCIFY)
    target_link_options(${target} PRIVATE -sASYNCIFY -sASYNCIFY_STACK_SIZE=1MB)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${target}-asyncify)
    return()
  endif()
  target_link_options(${target} PRIVATE -sJSPI)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${target})
  if(STRATA_WEB_FALLBACK)
    strata_add_fallback(${target})
  endif()
endfunction()

# Every file has to be compiled again, so the whole project is configured again in asyncify/.
function(strata_add_fallback target)
  set(folder ${CMAKE_BINARY_DIR}/asyncify)
  if(NOT TARGET strata_configure_fallback)
    set(settings ${CMAKE_BINARY_DIR}/asyncify.cmake)
    cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} CALL strata_write_fallback_settings)
    add_custom_command(OUTPUT ${folder}/configured
      COMMAND ${CMAKE_COMMAND} -S ${CMAKE_SOURCE_DIR} -B ${folder} -G ${CMAKE_GENERATOR} -C ${settings}
        --log-level=NOTICE
      COMMAND ${CMAKE_COMMAND} -E touch ${folder}/configured
      DEPENDS ${settings} USES_TERMINAL VERBATIM)
    add_custom_target(strata_configure_fallback DEPENDS ${folder}/configured)
  endif()
  add_custom_target(${target}_fallback COMMAND ${CMAKE_COMMAND} --build ${folder} --config $<CONFIG> --target ${target}
    COMMENT "Building ${target} again, for browsers without JSPI" USES_TERMINAL VERBATIM)
  # After the first, so that an error is reported once and the two do not compete for the cores.
  add_dependencies(${target}_fallback strata_configure_fallback ${target})
  add_dependencies(${target}_package ${target}_fallback)
endfunction()

# Hands on this build's settings, but for those that name its own folder.
function(strata_write_fallback_settings)
  set(text "set(STRATA_ASYNCIFY ON CACHE BOOL \"\" FORCE)\n")
  get_cmake_property(variables CACHE_VARIABLES)
  foreach(variable IN LISTS variables)
    get_property(type CACHE ${variable} PROPERTY TYPE)
    get_property(value CACHE ${variable} PROPERTY VALUE)
    cmake_path(IS_PREFIX CMAKE_BINARY_DIR "${value}" is_own)
    if(NOT type MATCHES "INTERNAL|STATIC" AND NOT is_own)
      string(REPLACE UNINITIALIZED STRING type ${type})
      string(APPEND text "set([==[${variable}]==] [==[${value}]==] CACHE ${type} \"\" FORCE)\n")
    endif()
  endforeach()
  # Both builds compile the same commit of Strata.
  cmake_path(SET strata NORMALIZE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../..)
  string(APPEND text "set(FETCHCONTENT_SOURCE_DIR_STRATA [==[${strata}]==] CACHE PATH \"\" FORCE)\n")
  file(WRITE ${CMAKE_BINARY_DIR}/asyncify.cmake.new "${text}")
  file(COPY_FILE ${CMAKE_BINARY_DIR}/asyncify.cmake.new ${CMAKE_BINARY_DIR}/asyncify.cmake ONLY_IF_DIFFERENT)
endfunction()
