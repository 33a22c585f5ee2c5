cmake_minimum_required(VERSION 3.25)
project(game_loop CXX)

find_package(Ragsmith REQUIRED)

add_executable(game_loop game_loop.cpp)
target_link_libraries(game_loop PRIVATE Ragsmith::runtime)
