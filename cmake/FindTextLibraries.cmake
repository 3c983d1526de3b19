# Defines PkgConfig::TextLibraries, the libraries that strata::ttf draws, shapes, orders and breaks text with. They
# all have pkg-config files everywhere.
include(FindPackageHandleStandardArgs)

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(TextLibraries QUIET IMPORTED_TARGET freetype2 harfbuzz icu-uc)
endif()

find_package_handle_standard_args(TextLibraries
  REQUIRED_VARS TextLibraries_LINK_LIBRARIES
  REASON_FAILURE_MESSAGE "strata::ttf needs pkg-config, FreeType, HarfBuzz and ICU. On Debian, \
install pkgconf libfreetype-dev libharfbuzz-dev libicu-dev.")
