cmake_minimum_required(VERSION 3.25)
project(Ragsmith VERSION 0.1.0 LANGUAGES C CXX)

option(RAGSMITH_TOOLS "Build the editor and the command line, and not the runtime alone" ON)
option(RAGSMITH_TESTS "Build the tests, which need the tools" OFF)
option(RAGSMITH_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(core)
if(RAGSMITH_TOOLS)
    add_subdirectory(resources)
    add_subdirectory(viewport)
    add_subdirectory(editor)
    add_subdirectory(app)
endif()
include(cmake/install.cmake)

if(RAGSMITH_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
