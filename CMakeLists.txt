cmake_minimum_required(VERSION 3.22)
project(strata VERSION 0.1.0 LANGUAGES CXX)

find_package(SDL2 CONFIG REQUIRED)
find_package(SDL2_image CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)

add_subdirectory(engine)
enable_testing()
add_subdirectory(tests)
