strata_find_packages(SDL2)
if(SDL2_VERSION AND SDL2_VERSION VERSION_LESS 2.26)
  message(FATAL_ERROR "Strata needs SDL 2.26 or newer, as in Debian 12 and Ubuntu 24.04, but found ${SDL2_VERSION}.")
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
foreach(add_on IN ITEMS formats audio ttf)
  file(GLOB_RECURSE ${add_on}_sources CONFIGURE_DEPENDS src/${add_on}/*.cpp)
  list(REMOVE_ITEM sources ${${add_on}_sources})
endforeach()
strata_add_library(engine SOURCES ${sources} PACKAGES SDL2 SDL2_image glm spdlog)
strata_share_rounding_options(strata_engine)
strata_share_symbols_with_plugins(strata_engine)

# The API hands out SDL's events and renderer, so a game needs the headers of the same SDL.
target_link_libraries(strata_engine PUBLIC glm::glm SDL2::SDL2 PRIVATE spdlog::spdlog)
strata_link_either(strata_engine SDL2_image::SDL2_image SDL2_image::SDL2_image-static)

if(STRATA_BUILD_FORMATS)
  list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
  strata_add_library(formats SOURCES ${formats_sources} PACKAGES nlohmann_json pugixml ZLIB zstd utf8proc)
  target_link_libraries(strata_formats
    PUBLIC strata::engine
    PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB utf8proc::utf8proc spdlog::spdlog)
  strata_link_either(strata_formats zstd::libzstd_shared zstd::libzstd_static)
endif()

if(STRATA_BUILD_AUDIO)
  list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
  strata_add_library(audio SOURCES ${audio_sources} PACKAGES SoundDecoders)
  target_link_libraries(strata_audio PUBLIC strata::engine PRIVATE PkgConfig::SoundDecoders spdlog::spdlog)
endif()

if(STRATA_BUILD_TTF)
  list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
  strata_add_library(ttf SOURCES ${ttf_sources} PACKAGES TextLibraries)
  target_link_libraries(strata_ttf PUBLIC strata::engine PRIVATE PkgConfig::TextLibraries spdlog::spdlog)
endif()
