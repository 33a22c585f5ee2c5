# The compiler settings of every target of ours.
function(ragsmith_configure target)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    target_compile_definitions(${target} PRIVATE RAGSMITH_CHECK_RESULTS)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # Designated initialisers leave out the fields whose defaults serve.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
            $<$<BOOL:${RAGSMITH_WARNINGS_AS_ERRORS}>:-Werror>)
    endif()
endfunction()

# ragsmith_library(NAME FOLDERS [PUBLIC libraries...] [PRIVATE libraries...]): ragsmith_NAME, from all of FOLDERS.
function(ragsmith_library name folders)
    list(TRANSFORM folders APPEND /*.cpp OUTPUT_VARIABLE code)
    list(TRANSFORM folders APPEND /*.h OUTPUT_VARIABLE headers)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${code} ${headers})
    add_library(ragsmith_${name} STATIC ${sources})
    set_target_properties(ragsmith_${name} PROPERTIES LINKER_LANGUAGE CXX)
    ragsmith_configure(ragsmith_${name})
    target_link_libraries(ragsmith_${name} ${ARGN})
endfunction()

# Keeps a shared library's other symbols to itself, so that they cannot clash with a game's own Bullet, and drops the
# code and the libraries that it does not use.
function(ragsmith_export_only target pattern)
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.exports)
        file(CONFIGURE OUTPUT ${script} CONTENT "{ global: @pattern@; local: *; };\n" @ONLY)
        target_link_options(${target} PRIVATE "LINKER:--version-script=${script}" LINKER:--gc-sections,--as-needed,-z,defs)
    endif()
endfunction()
