file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(ragsmith ${sources})
ragsmith_configure(ragsmith)
ragsmith_program(ragsmith "Ragsmith command line")
target_compile_definitions(ragsmith PRIVATE RAGSMITH_VERSION="${PROJECT_VERSION}")
target_link_libraries(ragsmith PRIVATE ragsmith_viewport ragsmith_export ragsmith_resources CLI11::CLI11
    nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::XxHash)
# Nothing here is hot, and CLI11 and JSON take long to optimise fully.
target_compile_options(ragsmith PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)
