# Loads an export in Bullet's importer, MuJoCo or Jolt, for tests/cli/test_engines.py.
find_library(RAGSMITH_BULLET_IMPORTER BulletWorldImporter REQUIRED)
find_library(RAGSMITH_BULLET_LOADER BulletFileLoader REQUIRED)
find_library(RAGSMITH_MUJOCO mujoco REQUIRED)

add_executable(engine_driver bullet.cpp main.cpp mujoco.cpp)
ragsmith_configure(engine_driver)
target_compile_options(engine_driver PRIVATE -O1)
target_link_libraries(engine_driver PRIVATE ragsmith_base ${RAGSMITH_BULLET_IMPORTER} ${RAGSMITH_BULLET_LOADER}
    PkgConfig::Bullet ${RAGSMITH_MUJOCO})

# A library of its own, so that Jolt's instruction set does not reach the other engines. It is empty with no Jolt.
add_library(engine_jolt STATIC jolt.cpp)
ragsmith_configure(engine_jolt)
target_compile_options(engine_jolt PRIVATE -O1)
if(TARGET Jolt::Jolt)
    target_link_libraries(engine_jolt PRIVATE ragsmith_base Jolt::Jolt)
    target_link_libraries(engine_driver PRIVATE $<LINK_ONLY:engine_jolt>)
    target_compile_definitions(engine_driver PRIVATE RAGSMITH_WITH_JOLT)
endif()
