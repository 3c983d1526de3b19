# Install rules, the find_package(strata) files and the CPack archive.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/strata)
set(generated_dir ${PROJECT_BINARY_DIR}/package)

get_property(components GLOBAL PROPERTY STRATA_COMPONENTS)
foreach(component IN LISTS components)
  get_target_property(packages strata_${component} STRATA_PACKAGES)
  configure_file(cmake/component.cmake.in ${generated_dir}/strata-${component}.cmake @ONLY)
  install(TARGETS strata_${component} EXPORT strata-${component}-targets
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT strata-${component}-targets NAMESPACE strata:: DESTINATION ${package_dir})
  install(FILES ${generated_dir}/strata-${component}.cmake DESTINATION ${package_dir})
endforeach()

# A program written against a release accepts every later one.
write_basic_package_version_file(${generated_dir}/strata-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/strata-config.cmake cmake/strata-compiler.cmake ${generated_dir}/strata-config-version.cmake
  DESTINATION ${package_dir})
install(FILES cmake/FindSoundDecoders.cmake cmake/FindTextLibraries.cmake DESTINATION ${package_dir})
install(FILES cmake/strata-package.cmake cmake/strata-assets.cmake DESTINATION ${package_dir})
install(DIRECTORY engine/include/ TYPE INCLUDE)
install(FILES cmake/Findutf8proc.cmake DESTINATION ${package_dir})

# A game's packages compile the engine for their platforms.
install(FILES CMakeLists.txt DESTINATION src/strata)
install(DIRECTORY cmake engine DESTINATION src/strata)

# The manual and the programs that it links to lie as they do in the repository.
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC REGEX "/docs/doxygen$" EXCLUDE)
install(DIRECTORY sandbox/starter sandbox/examples DESTINATION ${CMAKE_INSTALL_DOCDIR}/sandbox
  PATTERN build EXCLUDE REGEX "/examples/CMakeLists.txt$" EXCLUDE)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME strata-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\.git" "^${PROJECT_SOURCE_DIR}/build/")
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
