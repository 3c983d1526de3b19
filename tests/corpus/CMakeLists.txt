add_executable(check_paths check_paths.cpp)
target_include_directories(check_paths PRIVATE ..)
target_link_libraries(check_paths PRIVATE strata::engine)

add_executable(check_worlds check_worlds.cpp)
target_link_libraries(check_worlds PRIVATE strata::formats)
