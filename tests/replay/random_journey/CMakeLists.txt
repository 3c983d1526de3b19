add_library(random_journey_code STATIC definitions.cpp journey.cpp meddling.cpp menus.cpp)
target_include_directories(random_journey_code PUBLIC ${PROJECT_SOURCE_DIR}/tests PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
target_link_libraries(random_journey_code PUBLIC strata::formats)
strata_set_compile_options(random_journey_code)

target_link_libraries(test_replay PRIVATE random_journey_code)
