# The compiler settings of every target of ours.
function(ragsmith_configure target)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    target_compile_definitions(${target} PRIVATE RAGSMITH_CHECK_RESULTS)
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX=1 WIN32_LEAN_AND_MEAN)
    endif()
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # Designated initialisers leave out the fields whose defaults serve.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
            $<$<BOOL:${RAGSMITH_WARNINGS_AS_ERRORS}>:-Werror>)
    endif()
    # MinGW's gcc trusts a call to spare the registers that this file's copy of an inline function spares, though the
    # linker may keep another file's.
    target_compile_options(${target} PRIVATE $<$<AND:$<PLATFORM_ID:Windows>,$<CXX_COMPILER_ID:GNU>>:-fno-ipa-ra>)
endfunction()

# ragsmith_library(NAME FOLDERS [PUBLIC libraries...] [PRIVATE libraries...]): ragsmith_NAME, from all of FOLDERS,
# less the files for another system.
function(ragsmith_library name folders)
    list(TRANSFORM folders APPEND /*.cpp OUTPUT_VARIABLE code)
    list(TRANSFORM folders APPEND /*.h OUTPUT_VARIABLE headers)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${code} ${headers})
    if(WIN32)
        list(FILTER sources EXCLUDE REGEX "_posix[.](cpp|h)$")
    else()
        list(FILTER sources EXCLUDE REGEX "_windows[.](cpp|h)$")
    endif()
    add_library(ragsmith_${name} STATIC ${sources})
    set_target_properties(ragsmith_${name} PROPERTIES LINKER_LANGUAGE CXX)
    ragsmith_configure(ragsmith_${name})
    target_link_libraries(ragsmith_${name} ${ARGN})
endfunction()

# Keeps a shared library's other symbols to itself, so that they cannot clash with a game's own Bullet, and drops the
# code and the libraries that it does not use.
function(ragsmith_export_only target pattern)
    set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.exports)
    file(CONFIGURE OUTPUT ${script} CONTENT "{ global: @pattern@; local: *; };\n" @ONLY)
    if(MINGW)
        # It holds the compiler's runtime too, which no game has. Engines look for a DLL with no "lib" in front.
        target_link_options(${target} PRIVATE "LINKER:--version-script=${script}" LINKER:--gc-sections -static)
        set_target_properties(${target} PROPERTIES PREFIX "")
    elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        target_link_options(${target} PRIVATE "LINKER:--version-script=${script}" LINKER:--gc-sections,--as-needed,-z,defs)
    endif()
endfunction()

# Draws resources/icons/NAME.svg into the file PNG of the current build folder.
function(ragsmith_draw_icon name pixels png)
    set(svg ${PROJECT_SOURCE_DIR}/resources/icons/${name}.svg)
    add_custom_command(OUTPUT ${png} COMMAND ${RAGSMITH_RSVG} --width ${pixels} --output ${png} ${svg} DEPENDS ${svg} VERBATIM)
endfunction()

# On Windows, gives a program its icon, its version and its manifest, and as much stack as it has on Linux.
function(ragsmith_program target description)
    if(NOT MINGW)
        return()
    endif()
    find_program(RAGSMITH_ICOTOOL icotool REQUIRED)
    foreach(pixels 16 20 24 32 48 64 256)
        ragsmith_draw_icon(logo ${pixels} logo${pixels}.png)
        list(APPEND pictures logo${pixels}.png)
    endforeach()
    add_custom_command(OUTPUT logo.ico COMMAND ${RAGSMITH_ICOTOOL} --create --output logo.ico ${pictures}
        DEPENDS ${pictures} VERBATIM)
    set(manifest ${PROJECT_SOURCE_DIR}/packaging/windows/program.manifest)
    configure_file(${PROJECT_SOURCE_DIR}/packaging/windows/program.rc.in program.rc @ONLY)
    set(script ${CMAKE_CURRENT_BINARY_DIR}/program.rc)
    set_source_files_properties(${script} PROPERTIES OBJECT_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/logo.ico;${manifest}")
    target_sources(${target} PRIVATE ${script})
    target_link_options(${target} PRIVATE LINKER:--stack,0x800000)
endfunction()
