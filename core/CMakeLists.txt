# In layer order: each may use those above it. A game links the first three alone.
ragsmith_library(base "base;platform/disk" PUBLIC glm::glm tl::expected fmt::fmt PRIVATE $<$<PLATFORM_ID:Windows>:shlwapi>)
ragsmith_library(model model PUBLIC ragsmith_base PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
ragsmith_library(runtime "geometry;runtime" PUBLIC ragsmith_model PkgConfig::Bullet)
# For code whose inner loops are worth it.
set(vectorised "$<$<AND:$<CXX_COMPILER_ID:GNU,Clang>,$<CONFIG:Release,RelWithDebInfo>>:-O3;-fno-math-errno;-fno-trapping-math>")
target_compile_options(ragsmith_runtime PRIVATE ${vectorised})
add_subdirectory(c)
if(NOT RAGSMITH_TOOLS)
    return()
endif()

ragsmith_library(process platform/process PUBLIC ragsmith_base)
ragsmith_library(graphics platform/graphics PUBLIC ragsmith_base
    PRIVATE $<IF:$<PLATFORM_ID:Windows>,opengl32,PkgConfig::Epoxy>)
ragsmith_library(character character PUBLIC ragsmith_model)
ragsmith_library(anatomy anatomy PUBLIC ragsmith_character
    PRIVATE ragsmith_resources ragsmith_runtime nlohmann_json::nlohmann_json)
ragsmith_library(import import PUBLIC ragsmith_anatomy ragsmith_process
    PRIVATE assimp::assimp draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::Stb
    PkgConfig::WebP ragsmith_resources)
ragsmith_library(authoring authoring PUBLIC ragsmith_import PRIVATE ragsmith_runtime nlohmann_json::nlohmann_json)
set_source_files_properties(authoring/fit/optimise.cpp PROPERTIES COMPILE_OPTIONS "${vectorised}")
ragsmith_library(simulation simulation PUBLIC ragsmith_character
    PRIVATE ragsmith_authoring ragsmith_resources ragsmith_runtime nlohmann_json::nlohmann_json)
ragsmith_library(check check PUBLIC ragsmith_authoring ragsmith_simulation)
ragsmith_library(export export PUBLIC ragsmith_simulation
    PRIVATE ragsmith_resources ragsmith_runtime PkgConfig::TinyGltf PkgConfig::Stb nlohmann_json::nlohmann_json
    pugixml::pugixml)
ragsmith_library(document document PUBLIC ragsmith_export)
