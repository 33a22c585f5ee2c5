find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_subdirectory(bench)

# Tests spend their time compiling, not running.
add_compile_options(-O0)

ragsmith_library(test_support support PUBLIC ragsmith_check ragsmith_runtime GTest::gtest GTest::gmock rapidcheck)
target_compile_definitions(ragsmith_test_support PRIVATE RAGSMITH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/*.cpp viewport/*.cpp)
add_executable(core_tests ${sources})
ragsmith_configure(core_tests)
target_link_libraries(core_tests PRIVATE ragsmith_test_support ragsmith_viewport ragsmith_export ragsmith_runtime ragsmith_c
    GTest::gtest_main nlohmann_json::nlohmann_json PkgConfig::Stb meshoptimizer::meshoptimizer)
target_precompile_headers(core_tests PRIVATE <gtest/gtest.h> <gmock/gmock.h> <glm/glm.hpp> <glm/gtc/quaternion.hpp>
    <filesystem> <fmt/format.h>)
gtest_discover_tests(core_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 180 ENVIRONMENT RC_PARAMS=seed=1)

# The tests build the examples against the installed package. This target gives the linter their flags.
pkg_check_modules(Ogre REQUIRED IMPORTED_TARGET OGRE)
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*/*.c*)
add_library(examples OBJECT EXCLUDE_FROM_ALL ${examples})
target_link_libraries(examples PRIVATE Ragsmith::runtime Ragsmith::c PkgConfig::Ogre PkgConfig::TinyGltf)

add_subdirectory(core/runtime)
add_subdirectory(editor)
add_subdirectory(engines)

# Debian's own interpreter, which sees Debian's modules.
find_program(RAGSMITH_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cli/test_*.py project/test_*.py)
foreach(script IN LISTS scripts)
    cmake_path(GET script PARENT_PATH folder)
    cmake_path(GET script STEM name)
    add_test(NAME ${folder}.${name} COMMAND ${RAGSMITH_PYTHON} -B -m unittest ${name}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    set_tests_properties(${folder}.${name} PROPERTIES
        ENVIRONMENT "RAGSMITH_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/helpers")
endforeach()
