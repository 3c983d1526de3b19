# The probe is a small game that does on command what the sandbox cannot be asked to. The checks of the packages compare
# it with the one that is built for this machine.
find_path(STRATA_NOTO_FONTS NotoSansArabic-Regular.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/noto noto
  NO_CMAKE_FIND_ROOT_PATH)
if(NOT STRATA_NOTO_FONTS)
  return()
endif()

add_executable(strata_probe EXCLUDE_FROM_ALL probe/main.cpp)
target_include_directories(strata_probe PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
target_link_libraries(strata_probe PRIVATE strata::formats strata::audio strata::ttf)
strata_set_compile_options(strata_probe)
if(EMSCRIPTEN)
  target_link_options(strata_probe PRIVATE -O1)  # its size does not matter, and this spares a minute
endif()
strata_package(strata_probe TITLE "Probe <&>" ASSETS probe/images ../audio/fixtures
  ${STRATA_NOTO_FONTS}/NotoSansArabic-Regular.ttf ${STRATA_NOTO_FONTS}/NotoSansThai-Regular.ttf)
