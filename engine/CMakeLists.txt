find_package(SDL2 REQUIRED)
if(SDL2_VERSION AND SDL2_VERSION VERSION_LESS 2.26)
  message(FATAL_ERROR "Strata needs SDL 2.26 or newer, as in Debian 12 and Ubuntu 24.04, but found ${SDL2_VERSION}.")
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
foreach(add_on IN ITEMS formats audio ttf)
  file(GLOB_RECURSE ${add_on}_sources CONFIGURE_DEPENDS src/${add_on}/*.cpp)
  list(REMOVE_ITEM sources ${${add_on}_sources})
endforeach()
strata_add_library(engine SOURCES ${sources} PACKAGES SDL2 SDL2_image glm spdlog)

# A game meets SDL in events and in its own renderer, and spdlog when it replaces the logger.
target_link_libraries(strata_engine PUBLIC glm::glm SDL2::SDL2 spdlog::spdlog PRIVATE SDL2_image::SDL2_image)

if(STRATA_BUILD_FORMATS)
  strata_add_library(formats SOURCES ${formats_sources} PACKAGES nlohmann_json pugixml ZLIB zstd)
  target_link_libraries(strata_formats
    PUBLIC strata::engine
    PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB
            $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
endif()

if(STRATA_BUILD_AUDIO)
  strata_add_library(audio SOURCES ${audio_sources} PACKAGES SDL2_mixer)
  target_link_libraries(strata_audio PUBLIC strata::engine PRIVATE SDL2_mixer::SDL2_mixer)
endif()

if(STRATA_BUILD_TTF)
  strata_add_library(ttf SOURCES ${ttf_sources} PACKAGES SDL2_ttf)
  target_link_libraries(strata_ttf PUBLIC strata::engine PRIVATE SDL2_ttf::SDL2_ttf)
endif()
