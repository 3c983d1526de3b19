# How each library is built for a package. Most are compiled from a list of files, since their own builds spend minutes
# on probing a cross compiler, and make much that no game calls.
include_guard(GLOBAL)

# strata_recipe(<Debian's source package> ...)
#
#   VERSION    That of Debian's archive.
#   CREDIT     The library's name and licence, for the list of notices.
#   NOTICES    The files that its licence wants passed on.
#   NEEDS      Other recipes.
#   HEADERS    <pattern>:<folder> copies files and folders to that folder of include/, which is then searched too if
#              it is among SEARCH.
#   COMPILE    Patterns of source files, less those that match EXCEPT. INCLUDE, DEFINE and OPTIONS go with them.
#   PUBLIC     Definitions that its users need too.
#   SYSTEM     The system's libraries that it needs.
#   CMAKE      Options for the library's own CMake build, in place of COMPILE.
#   UNWINDS    It throws or jumps, so the web's two builds cannot share it.
#   LGPL       Players must be able to replace it, and get its source.
#
# config/<package>/ may hold headers for it, and config/<package>.cmake steps of its own.
function(strata_recipe name)
  set_property(GLOBAL APPEND PROPERTY STRATA_RECIPES ${name})
  set_property(GLOBAL APPEND PROPERTY STRATA_RECIPE_${name} ${ARGN})
endfunction()

# Sets recipe to all of a recipe's words, and recipe_VERSION and so on to its parts.
macro(strata_read_recipe name)
  get_property(recipe GLOBAL PROPERTY STRATA_RECIPE_${name})
  cmake_parse_arguments(recipe "UNWINDS;LGPL" "VERSION;CREDIT;EXCEPT"
    "NOTICES;NEEDS;HEADERS;SEARCH;COMPILE;INCLUDE;DEFINE;OPTIONS;PUBLIC;SYSTEM;CMAKE" ${recipe})
endmacro()

# strata_cmake_package(<name for find_package> <its target> <recipes>...)
function(strata_cmake_package name)
  set_property(GLOBAL PROPERTY STRATA_CMAKE_PACKAGE_${name} ${ARGN})
endfunction()

strata_cmake_package(SDL2 SDL2::SDL2 libsdl2)
strata_cmake_package(SDL2_image SDL2_image::SDL2_image libsdl2-image)
strata_cmake_package(glm glm::glm glm)
strata_cmake_package(spdlog spdlog::spdlog spdlog)
strata_cmake_package(nlohmann_json nlohmann_json::nlohmann_json nlohmann-json3)
strata_cmake_package(pugixml pugixml::pugixml pugixml)
strata_cmake_package(ZLIB ZLIB::ZLIB zlib)
strata_cmake_package(zstd zstd::libzstd_static libzstd)
strata_cmake_package(utf8proc utf8proc::utf8proc utf8proc)
strata_cmake_package(SoundDecoders PkgConfig::SoundDecoders flac libvorbis opusfile mpg123)
strata_cmake_package(TextLibraries PkgConfig::TextLibraries freetype harfbuzz icu)
strata_cmake_package(CLI11 CLI11::CLI11 cli11)

set(smallest -Os)
if(STRATA_PLATFORM STREQUAL "web")
  set(smallest -Oz)
endif()

# The engine

if(STRATA_PLATFORM STREQUAL "web")
  set(folders . atomic audio audio/disk audio/dummy audio/emscripten cpuinfo events file filesystem/emscripten haptic
    haptic/dummy joystick joystick/emscripten loadso/dlopen locale locale/emscripten misc misc/emscripten power
    power/emscripten render render/opengles2 render/software sensor sensor/dummy stdlib thread thread/generic timer
    timer/unix video video/emscripten video/yuv2rgb)
  list(TRANSFORM folders REPLACE ".+" "src/\\0/*.c")
  # The definitions leave out fast paths for pixel formats that Strata never draws from.
  set(sdl HEADERS include/*.h:SDL2 COMPILE ${folders} OPTIONS -fno-strict-overflow
    DEFINE SDL_HAVE_YUV=0 SDL_HAVE_RLE=0 SDL_HAVE_BLIT_AUTO=0 SDL_HAVE_BLIT_N_RGB565=0)
elseif(STRATA_PLATFORM STREQUAL "windows")
  set(sdl CMAKE -DSDL_SHARED=OFF -DSDL_TEST=OFF -DSDL_LIBC=ON
    SYSTEM user32 gdi32 winmm imm32 ole32 oleaut32 version uuid advapi32 setupapi shell32 dinput8)
else()
  # It loads the libraries of the display and the sound server while it runs, and so needs none of them to start.
  set(sdl CMAKE -DSDL_SHARED=OFF -DSDL_TEST=OFF SYSTEM m dl pthread rt)
endif()
strata_recipe(libsdl2 VERSION 2.26.5+dfsg CREDIT "SDL, under the zlib licence, with parts under the BSD licence"
  NOTICES LICENSE.txt src/hidapi/LICENSE-bsd.txt src/video/yuv2rgb/LICENSE
  SEARCH SDL2 PUBLIC SDL_MAIN_HANDLED= ${sdl})

strata_recipe(libsdl2-image VERSION 2.6.3+dfsg CREDIT "SDL_image, under the zlib licence" NOTICES LICENSE.txt
  NEEDS libsdl2 HEADERS SDL_image.h:SDL2 SEARCH SDL2 COMPILE IMG*.c
  DEFINE USE_STBIMAGE LOAD_BMP LOAD_GIF LOAD_JPG LOAD_PNG LOAD_TGA SDL_IMAGE_SAVE_PNG=1 SDL_IMAGE_SAVE_JPG=0)

strata_recipe(glm VERSION 0.9.9.8+ds CREDIT "GLM, under the MIT licence" NOTICES copying.txt HEADERS glm:.)

strata_recipe(fmtlib VERSION 9.1.0+ds1 CREDIT "{fmt}, under the MIT licence" NOTICES LICENSE.rst UNWINDS
  HEADERS include/fmt:. COMPILE src/format.cc)

strata_recipe(spdlog VERSION 1.10.0+ds CREDIT "spdlog, under the MIT licence" NOTICES LICENSE UNWINDS NEEDS fmtlib
  HEADERS include/spdlog:. COMPILE src/*.cpp PUBLIC SPDLOG_COMPILED_LIB SPDLOG_FMT_EXTERNAL)

# strata::formats

strata_recipe(nlohmann-json3 VERSION 3.11.2 CREDIT "JSON for Modern C++, under the MIT licence"
  NOTICES LICENSE.MIT LICENSES/Apache-2.0.txt HEADERS include/nlohmann:.)

strata_recipe(pugixml VERSION 1.13 CREDIT "pugixml, under the MIT licence" NOTICES LICENSE.md UNWINDS
  HEADERS src/*.hpp:. COMPILE src/pugixml.cpp)

strata_recipe(zlib VERSION 1.2.13.dfsg CREDIT "zlib, under the zlib licence" NOTICES LICENSE
  HEADERS zlib.h:. zconf.h:. COMPILE *.c EXCEPT "^gz")

strata_recipe(libzstd VERSION 1.5.4+dfsg2 CREDIT "Zstandard, under the BSD licence" NOTICES LICENSE
  HEADERS lib/zstd*.h:. COMPILE lib/common/*.c lib/compress/*.c lib/decompress/*.c
  DEFINE ZSTD_DISABLE_ASM ZSTD_NO_INLINE DYNAMIC_BMI2=0 ZSTD_TRACE=0)

strata_recipe(utf8proc VERSION 2.8.0 CREDIT "utf8proc, under the MIT and Unicode licences" NOTICES LICENSE.md
  HEADERS utf8proc.h:. COMPILE utf8proc.c PUBLIC UTF8PROC_STATIC)

# strata::audio

strata_recipe(libogg VERSION 1.3.5 CREDIT "libogg, under the BSD licence" NOTICES COPYING
  HEADERS include/ogg/*.h:ogg COMPILE src/*.c)

if(STRATA_PLATFORM STREQUAL "windows")
  set(flac_file_names src/share/win_utf8_io/*.c)
endif()
strata_recipe(flac VERSION 1.4.2+ds CREDIT "libFLAC, under the BSD licence" NOTICES COPYING.Xiph NEEDS libogg
  HEADERS include/FLAC/*.h:FLAC COMPILE src/libFLAC/*.c ${flac_file_names}
  EXCEPT "encoder|intrin|ogg_helper|metadata_it"
  INCLUDE include src/libFLAC/include PUBLIC FLAC__NO_DLL
  DEFINE FLAC__HAS_OGG=1 FLAC__NO_ASM HAVE_FSEEKO HAVE_INTTYPES_H HAVE_LROUND HAVE_STDINT_H PACKAGE_VERSION="1.4.2")

strata_recipe(libvorbis VERSION 1.3.7 CREDIT "libvorbis, under the BSD licence" NOTICES COPYING NEEDS libogg
  HEADERS include/vorbis/*.h:vorbis COMPILE lib/*.c EXCEPT "barkmel|psytune|tone|vorbisenc")

strata_recipe(opus VERSION 1.3.1 CREDIT "libopus, under the BSD licence" NOTICES COPYING
  HEADERS include/*.h:opus SEARCH opus COMPILE src/opus*.c celt/*.c silk/*.c
  EXCEPT "demo|compare|projection|encode|enc_API|silk/(A2NLSF|ana_|check_|control_|debug|HP_|LP_|NSQ|process_|VAD|VQ_)"
  INCLUDE celt silk silk/float DEFINE OPUS_BUILD VAR_ARRAYS HAVE_LRINT HAVE_LRINTF)

strata_recipe(opusfile VERSION 0.12 CREDIT "opusfile, under the BSD licence" NOTICES COPYING NEEDS opus libogg
  HEADERS include/opusfile.h:opus SEARCH opus COMPILE src/*.c EXCEPT "http|wincerts")

strata_recipe(mpg123 VERSION 1.31.2 CREDIT "libmpg123, under the GNU Lesser General Public License 2.1"
  NOTICES COPYING AUTHORS LGPL HEADERS src/libmpg123/fmt123.h:.
  COMPILE src/libmpg123/*.c src/compat/compat.c src/compat/compat_str.c
  EXCEPT "altivec|calctables|dither|getcpuflags|i386|i486|lfs_|testcpu" INCLUDE src src/compat src/libmpg123)

# strata::ttf

set(parts autofit/autofit base/ftbase base/ftbbox base/ftbitmap base/ftdebug base/ftglyph base/ftinit base/ftmm
  base/ftstroke base/ftsystem cff/cff gzip/ftgzip psaux/psaux pshinter/pshinter psnames/psnames raster/raster sfnt/sfnt
  smooth/smooth truetype/truetype)
list(TRANSFORM parts REPLACE ".+" "src/\\0.c")
strata_recipe(freetype VERSION 2.12.1+dfsg NOTICES docs/FTL.TXT UNWINDS NEEDS zlib
  CREDIT "FreeType. Portions of this software are copyright (C) 2022 The FreeType Project (www.freetype.org). \
All rights reserved"
  HEADERS include/*:. COMPILE ${parts} DEFINE FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB)

strata_recipe(harfbuzz VERSION 6.0.0+dfsg CREDIT "HarfBuzz, under the MIT licence" NOTICES COPYING
  NEEDS freetype HEADERS src/hb*.h:. COMPILE src/harfbuzz.cc OPTIONS -fno-exceptions -fno-rtti ${smallest}
  DEFINE HAVE_FREETYPE HB_NO_BUFFER_MESSAGE HB_NO_BUFFER_SERIALIZE HB_NO_BUFFER_VERIFY HB_NO_COLOR HB_NO_DRAW HB_NO_MATH
    HB_NO_META HB_NO_NAME HB_NO_OPEN HB_NO_STYLE HB_NO_SUBSET_LAYOUT)

# What the calls of strata::ttf pull in.
set(parts appendable bmpset brkeng brkiter bytesinkutil bytestream bytestrie characterproperties chariter charstr
  cmemory cstring dictbe dictionarydata edits emojiprops errorcode loadednormalizer2impl localebuilder locavailable
  locbased locid loclikely locmap lstmbe normalizer2 normalizer2impl parsepos patternprops propname putil rbbi
  rbbi_cache rbbidata rbbinode rbbirb rbbiscan rbbisetb rbbistbl rbbitblb resbund resource ruleiter schriter
  stringpiece uarrsort ubidi ubidi_props ubidiln ubidiwrt ubrk ucase uchar ucharstrie ucharstrieiterator uchriter
  ucln_cmn ucmndata ucol_swp ucptrie udata udatamem udataswp uenum uhash uinvchar uloc uloc_keytype uloc_tag umapfile
  umath umutablecptrie umutex unames unifilt unifunct uniset uniset_props unisetspan unistr unistr_case uobject uprops
  uresbund uresdata uscript_props usetiter ustack ustrcase ustrenum ustring ustrtrns utext utf_impl util utrace utrie2
  utrie_swap utypes uvector uvectr32 wintz)
list(TRANSFORM parts REPLACE ".+" "source/common/\\0.cpp")
strata_recipe(icu VERSION 72.1 CREDIT "ICU and its dictionaries, under the Unicode licence and others" NOTICES LICENSE
  HEADERS source/common/unicode:. COMPILE ${parts} INCLUDE source/common OPTIONS -fno-exceptions ${smallest}
  DEFINE U_COMMON_IMPLEMENTATION U_ENABLE_DYLOAD=0
  PUBLIC U_STATIC_IMPLEMENTATION U_CHARSET_IS_UTF8=1 UCONFIG_NO_CONVERSION=1 UCONFIG_NO_SERVICE=1
    UCONFIG_NO_FILTERED_BREAK_ITERATION=1 UCONFIG_NO_FORMATTING=1 UCONFIG_NO_IDNA=1)

# The sandbox

strata_recipe(cli11 VERSION 2.1.2+ds CREDIT "CLI11, under the BSD licence" NOTICES LICENSE HEADERS include/CLI:.)
