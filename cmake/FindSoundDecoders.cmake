# Defines PkgConfig::SoundDecoders, the libraries that strata::audio reads files with. Debian gives them no CMake
# packages, but they have pkg-config files everywhere.
include(FindPackageHandleStandardArgs)

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(SoundDecoders QUIET IMPORTED_TARGET flac vorbisfile opusfile libmpg123>=1.31)
endif()

find_package_handle_standard_args(SoundDecoders
  REQUIRED_VARS SoundDecoders_LINK_LIBRARIES
  REASON_FAILURE_MESSAGE "strata::audio needs pkg-config, libFLAC, libvorbisfile, opusfile and mpg123. On Debian, \
install pkgconf libflac-dev libvorbis-dev libopusfile-dev libmpg123-dev.")
