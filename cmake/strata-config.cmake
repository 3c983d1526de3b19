# find_package(strata) defines strata::engine. COMPONENTS and OPTIONAL_COMPONENTS name add-ons, each of which defines
# strata::<component>; only the packages of the components that are asked for are looked up.
include(CMakeFindDependencyMacro)

include("${CMAKE_CURRENT_LIST_DIR}/strata-compiler.cmake")
strata_check_compiler(strata_NOT_FOUND_MESSAGE)
if(strata_NOT_FOUND_MESSAGE)
  set(strata_FOUND FALSE)
  return()
endif()

foreach(_strata_component IN ITEMS engine ${strata_FIND_COMPONENTS})
  set(strata_NOT_FOUND_MESSAGE "This installation of Strata has no component \"${_strata_component}\".")
  set(strata_${_strata_component}_FOUND FALSE)
  set(_strata_required FALSE)
  if(_strata_component STREQUAL "engine" OR strata_FIND_REQUIRED_${_strata_component})
    set(_strata_required TRUE)
  endif()
  if(NOT TARGET strata::${_strata_component})
    list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
    include("${CMAKE_CURRENT_LIST_DIR}/strata-${_strata_component}.cmake" OPTIONAL)
    list(POP_BACK CMAKE_MODULE_PATH)
  endif()

  if(TARGET strata::${_strata_component})
    set(strata_${_strata_component}_FOUND TRUE)
  elseif(_strata_required)
    set(strata_FOUND FALSE)
    return()
  endif()
endforeach()

set(strata_FOUND TRUE)
unset(strata_NOT_FOUND_MESSAGE)
