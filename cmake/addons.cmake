# Lays out each engine's add-on in lib/ragsmith/addons, from where `ragsmith addon` copies it.
set(addons ${PROJECT_BINARY_DIR}/lib/ragsmith/addons)
# Unity warns of a .meta file whose library is missing, so the other system's are left out.
set(foreign Runtime/Plugins/$<IF:$<PLATFORM_ID:Windows>,Linux,Windows>)

# ragsmith_addon(NAME LIBRARY_FOLDER TARGETS...)
function(ragsmith_addon name library_folder)
    set(source ${PROJECT_SOURCE_DIR}/resources/addons/${name})
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${source}/*)
    list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE libraries)
    add_custom_command(OUTPUT ${name}.stamp
        COMMAND ${CMAKE_COMMAND} -E rm -rf ${addons}/${name}
        COMMAND ${CMAKE_COMMAND} -E copy_directory ${source} ${addons}/${name}
        COMMAND ${CMAKE_COMMAND} -E rm -rf ${addons}/${name}/${foreign} ${addons}/${name}/${foreign}.meta
        COMMAND ${CMAKE_COMMAND} -E make_directory ${addons}/${name}/${library_folder}
        COMMAND ${CMAKE_COMMAND} -E copy ${libraries} ${addons}/${name}/${library_folder}
        COMMAND ${CMAKE_COMMAND} -E touch ${name}.stamp
        DEPENDS ${files} ${ARGN}
        VERBATIM)
endfunction()
ragsmith_addon(godot4 bin ragsmith_c ragsmith_godot)
ragsmith_addon(unity Runtime/Plugins/${CMAKE_SYSTEM_NAME} ragsmith_c)
add_custom_target(addons DEPENDS godot4.stamp unity.stamp)
add_dependencies(ragsmith addons)
