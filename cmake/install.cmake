# The package that games find: Ragsmith::runtime, with its headers as <ragsmith/NAME.h>. The tools go to bin.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The whole of the public interface. A program written against these keeps working in every later release.
set(public_headers
    base/bounds.h base/result.h base/transform.h
    model/assembly.h model/joint_limit.h model/profile.h model/profile_io.h model/reactions.h model/shape.h
    model/skeleton.h model/unknown_fields.h
    runtime/flinch.h runtime/get_up.h runtime/ragdoll.h runtime/ragdoll_def.h runtime/ray_hit.h runtime/reach.h
    runtime/tuned_world.h)
foreach(header IN LISTS public_headers)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS core/${header})
    file(READ core/${header} text)
    string(REGEX REPLACE "#include \"core/[a-z]+/" "#include \"ragsmith/" text "${text}")
    cmake_path(GET header FILENAME name)
    file(CONFIGURE OUTPUT include/ragsmith/${name} CONTENT "@text@" @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/include/ragsmith/${name} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ragsmith)
endforeach()

foreach(layer base model runtime)
    # Position-independent, since a game's code is often a plug-in.
    set_target_properties(ragsmith_${layer} PROPERTIES EXPORT_NAME ${layer} POSITION_INDEPENDENT_CODE ON)
    target_compile_options(ragsmith_${layer} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-semantic-interposition>)
    target_compile_features(ragsmith_${layer} PUBLIC cxx_std_20)
    install(TARGETS ragsmith_${layer} EXPORT Ragsmith INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endforeach()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Ragsmith)
install(EXPORT Ragsmith NAMESPACE Ragsmith:: FILE RagsmithTargets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(RagsmithConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/RagsmithConfig.cmake ${PROJECT_BINARY_DIR}/RagsmithConfigVersion.cmake DESTINATION ${package_folder})
install(DIRECTORY schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/ragsmith)

if(RAGSMITH_TOOLS)
    install(TARGETS ragsmith ragsmith-editor COMPONENT tools)
    # The editor looks for the sample in ../share/ragsmith, also in the build folder.
    configure_file(resources/sample/mannequin.glb share/ragsmith/mannequin.glb COPYONLY)
    install(FILES resources/sample/mannequin.glb DESTINATION share/ragsmith COMPONENT tools)
endif()
