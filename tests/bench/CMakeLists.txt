add_executable(deaths deaths.cpp deaths_bullet.cpp deaths_crowd.cpp deaths_flinch.cpp
    deaths_measure.cpp deaths_suite.cpp)
ragsmith_configure(deaths)
target_link_libraries(deaths PRIVATE ragsmith_authoring ragsmith_runtime)
target_compile_definitions(deaths PRIVATE RAGSMITH_SAMPLE="${PROJECT_SOURCE_DIR}/resources/sample/mannequin.glb")

add_test(NAME deaths.accuracy COMMAND deaths --seed 2027 --count 100 --only high,game,accuracy)

# Jolt joins the comparison where CMake finds it, as with -DJolt_ROOT=PREFIX.
find_package(Jolt QUIET)
if(Jolt_FOUND)
    set_target_properties(Jolt::Jolt PROPERTIES IMPORTED_GLOBAL TRUE) # For tests/engines too.
    # Its definitions follow our configuration, and must match the one that it was built in.
    get_target_property(configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
    if(configurations STREQUAL "DISTRIBUTION")
        get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
        list(FILTER definitions EXCLUDE REGEX "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED")
        set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions};NDEBUG")
    endif()
    # A library of its own, so that Jolt's instruction set does not reach the other engines.
    add_library(deaths_jolt STATIC deaths_jolt.cpp)
    ragsmith_configure(deaths_jolt)
    target_link_libraries(deaths_jolt PRIVATE ragsmith_runtime Jolt::Jolt)
    target_link_libraries(deaths PRIVATE $<LINK_ONLY:deaths_jolt>)
    target_compile_definitions(deaths PRIVATE RAGSMITH_WITH_JOLT)
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)
add_executable(editor_bench editor.cpp)
ragsmith_configure(editor_bench)
target_link_libraries(editor_bench PRIVATE ragsmith_editor)
target_compile_definitions(editor_bench PRIVATE RAGSMITH_SAMPLE="${PROJECT_SOURCE_DIR}/resources/sample/mannequin.glb")

# The C++ runtime's side of godot.py.
add_executable(crowd_bench crowd.cpp deaths_measure.cpp)
ragsmith_configure(crowd_bench)
target_link_libraries(crowd_bench PRIVATE ragsmith_authoring ragsmith_runtime)

add_executable(behaviours behaviours.cpp deaths_measure.cpp ../support/conduct.cpp)
ragsmith_configure(behaviours)
target_link_libraries(behaviours PRIVATE ragsmith_check ragsmith_runtime)

add_executable(strands_bench strands.cpp deaths_measure.cpp)
ragsmith_configure(strands_bench)
target_link_libraries(strands_bench PRIVATE ragsmith_export ragsmith_test_support)

add_executable(directed_bench directed.cpp)
ragsmith_configure(directed_bench)
target_link_libraries(directed_bench PRIVATE ragsmith_authoring ragsmith_runtime ragsmith_simulation)
