# What a game gets as Ragsmith::runtime, with the headers as <ragsmith/NAME.h>.

# The whole of the public interface. A program written against these keeps working in every later release.
set(public_headers
    base/bounds.h base/result.h base/transform.h
    model/assembly.h model/joint_limit.h model/profile.h model/profile_io.h model/reactions.h model/shape.h
    model/skeleton.h model/unknown_fields.h
    runtime/flinch.h runtime/get_up.h runtime/holds.h runtime/ragdoll.h runtime/ragdoll_def.h runtime/ray_hit.h
    runtime/reach.h runtime/skin_piece.h runtime/swinging.h runtime/tuned_world.h)
foreach(header IN LISTS public_headers)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS core/${header})
    file(READ core/${header} text)
    string(REGEX REPLACE "#include \"core/[a-z]+/" "#include \"ragsmith/" text "${text}")
    cmake_path(GET header FILENAME name)
    file(CONFIGURE OUTPUT include/ragsmith/${name} CONTENT "@text@" @ONLY)
    list(APPEND public_files ${PROJECT_BINARY_DIR}/include/ragsmith/${name})
endforeach()

foreach(layer base model runtime)
    # Position-independent, since a game's code is often a plug-in.
    set_target_properties(ragsmith_${layer} PROPERTIES EXPORT_NAME ${layer} POSITION_INDEPENDENT_CODE ON)
    target_compile_options(ragsmith_${layer} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-semantic-interposition>)
    target_compile_features(ragsmith_${layer} PUBLIC cxx_std_20)
    target_compile_definitions(ragsmith_${layer} PRIVATE ${fmt_built_in})
endforeach()

# For FetchContent and add_subdirectory. It keeps our source folders off the game's include path.
add_library(ragsmith_public INTERFACE)
target_include_directories(ragsmith_public SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/include)
target_compile_features(ragsmith_public INTERFACE cxx_std_20)
target_link_libraries(ragsmith_public INTERFACE $<LINK_ONLY:ragsmith_runtime> glm::glm tl::expected fmt::fmt
    PkgConfig::Bullet)
add_library(Ragsmith::runtime ALIAS ragsmith_public)
