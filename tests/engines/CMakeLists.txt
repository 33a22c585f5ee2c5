# Loads an export in Bullet's importer or in MuJoCo, for tests/cli/test_engines.py.
find_library(RAGSMITH_BULLET_IMPORTER BulletWorldImporter REQUIRED)
find_library(RAGSMITH_BULLET_LOADER BulletFileLoader REQUIRED)
find_library(RAGSMITH_MUJOCO mujoco REQUIRED)

add_executable(engine_driver bullet.cpp main.cpp mujoco.cpp)
ragsmith_configure(engine_driver)
target_compile_options(engine_driver PRIVATE -O1)
target_link_libraries(engine_driver PRIVATE ragsmith_base ${RAGSMITH_BULLET_IMPORTER} ${RAGSMITH_BULLET_LOADER}
    PkgConfig::Bullet ${RAGSMITH_MUJOCO})
