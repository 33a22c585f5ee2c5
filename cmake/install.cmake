# What `cmake --install` and the Debian package hold. The archives hold the component "portable" alone: the rest is for
# a system's desktop, or for C++ that is built with that system's libraries.
include(CMakePackageConfigHelpers)
set(CMAKE_INSTALL_DOCDIR share/doc/ragsmith)
include(GNUInstallDirs)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME system)
install(FILES ${public_files} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ragsmith)
install(TARGETS ragsmith_base ragsmith_model ragsmith_runtime EXPORT Ragsmith
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Ragsmith)
install(EXPORT Ragsmith NAMESPACE Ragsmith:: FILE RagsmithTargets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(RagsmithConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/RagsmithConfig.cmake ${PROJECT_BINARY_DIR}/RagsmithConfigVersion.cmake DESTINATION ${package_folder})

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME portable)
install(FILES core/c/ragsmith.h TYPE INCLUDE)
install(TARGETS ragsmith_c EXPORT Ragsmith INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/ragsmith)
if(NOT RAGSMITH_TOOLS)
    return()
endif()

install(TARGETS ragsmith ragsmith-editor)
install(DIRECTORY ${addons} DESTINATION lib/ragsmith)
install(DIRECTORY examples/godot_demo DESTINATION share/ragsmith)
# The editor looks for the sample in ../share/ragsmith, also in the build folder.
configure_file(resources/sample/mannequin.glb share/ragsmith/mannequin.glb COPYONLY)
install(FILES resources/sample/mannequin.glb DESTINATION share/ragsmith)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
# Likewise for the manual.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_DOCDIR})
foreach(part README.md docs)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${part} ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_DOCDIR}/${part} SYMBOLIC)
endforeach()

if(WIN32)
    return()
endif()
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME system)
install(FILES resources/desktop/ragsmith-editor.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES resources/icons/logo.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
    RENAME ragsmith.svg)
set(man_template ${PROJECT_SOURCE_DIR}/resources/desktop/ragsmith.1.in)
add_custom_command(OUTPUT ragsmith.1
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:ragsmith> -DVERSION=${PROJECT_VERSION} -DTEMPLATE=${man_template}
            -DOUTPUT=ragsmith.1 -P ${PROJECT_SOURCE_DIR}/cmake/man_page.cmake
    DEPENDS ragsmith ${man_template} cmake/man_page.cmake
    VERBATIM)
add_custom_target(man_page ALL DEPENDS ragsmith.1)
file(CONFIGURE OUTPUT ragsmith-editor.1 CONTENT ".so man1/ragsmith.1\n")
install(FILES ${PROJECT_BINARY_DIR}/ragsmith.1 ${PROJECT_BINARY_DIR}/ragsmith-editor.1
    DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME ragsmith)
set(CPACK_PACKAGE_CONTACT "Ragsmith maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "fit, test and export ragdolls for rigged characters")
set(CPACK_PACKAGE_DESCRIPTION "An editor, a command line for build machines, and a runtime library for\ngames on Bullet.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, so the linker does not tell of them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, libgl1, libegl1, libegl-mesa0, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "blender, python3-numpy, libbullet-dev, libexpected-dev, libfmt-dev, libglm-dev, pkg-config")
include(CPack)
