cmake_minimum_required(VERSION 3.25)
project(box2d_example CXX)

find_package(Ragsmith REQUIRED)
find_package(box2d 2.4 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(TinyGltf REQUIRED IMPORTED_TARGET tinygltf)

add_executable(box2d baked_clip.cpp box2d_ragdoll.cpp main.cpp)
target_link_libraries(box2d PRIVATE Ragsmith::runtime box2d::box2d PkgConfig::TinyGltf)
