cmake_minimum_required(VERSION 3.25)
project(c99 C)

find_path(RAGSMITH_INCLUDE ragsmith.h REQUIRED)
find_library(RAGSMITH_LIBRARY ragsmith REQUIRED)

add_executable(c99 fall.c)
set_target_properties(c99 PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_include_directories(c99 PRIVATE ${RAGSMITH_INCLUDE})
target_link_libraries(c99 PRIVATE ${RAGSMITH_LIBRARY})
