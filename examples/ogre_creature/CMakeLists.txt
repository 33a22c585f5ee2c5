cmake_minimum_required(VERSION 3.25)
project(ogre_creature CXX)

find_package(Ragsmith REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Ogre REQUIRED IMPORTED_TARGET OGRE)

add_executable(ogre_creature creature.cpp main.cpp)
target_link_libraries(ogre_creature PRIVATE Ragsmith::runtime PkgConfig::Ogre)
