# Sets `result` to why the C++ compiler cannot build Strata or a game that uses it, or to "" if it may. Strata's own
# build and the installed package both ask, since an old compiler would otherwise fail deep inside a header.
function(strata_check_compiler result)
  set(oldest_GNU 11)
  set(oldest_Clang 16)
  set(oldest ${oldest_${CMAKE_CXX_COMPILER_ID}})
  set(${result} "" PARENT_SCOPE)
  if(oldest AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS oldest)
    string(CONCAT reason
      "Strata needs GCC ${oldest_GNU} or Clang ${oldest_Clang}, or newer, but ${CMAKE_CXX_COMPILER} is version "
      "${CMAKE_CXX_COMPILER_VERSION}. Configure a new build folder with -DCMAKE_CXX_COMPILER set to a newer compiler.")
    set(${result} "${reason}" PARENT_SCOPE)
  endif()
endfunction()
