file(GLOB embedded CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    anatomy/* blender/*.py engines/* report/* scenarios/* shaders/* trials/* weapons/*)
list(TRANSFORM embedded PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ OUTPUT_VARIABLE paths)
file(GLOB icons CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/icons icons/*.svg)
list(TRANSFORM icons REPLACE "[.]svg$" "")
foreach(icon IN LISTS icons)
    ragsmith_draw_icon(${icon} 160 ${icon}.png)
    list(APPEND embedded icons/${icon}.png)
    list(APPEND paths ${CMAKE_CURRENT_BINARY_DIR}/${icon}.png)
endforeach()
# For labels in pictures. The font carries its own licence.
find_file(RAGSMITH_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
list(APPEND embedded font.ttf)
list(APPEND paths ${RAGSMITH_FONT})
add_custom_command(OUTPUT embedded.cpp
    COMMAND ${CMAKE_COMMAND} "-DNAMES=${embedded}" "-DFILES=${paths}" -DOUTPUT=embedded.cpp
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${paths} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    VERBATIM)
add_library(ragsmith_resources STATIC embedded.cpp)
ragsmith_configure(ragsmith_resources)
