# The runtime and its tests once more, under the address and undefined-behaviour sanitizers, with nothing else of ours.
set(core ${PROJECT_SOURCE_DIR}/core)
file(GLOB_RECURSE runtime CONFIGURE_DEPENDS ${core}/runtime/*.cpp)
file(GLOB base CONFIGURE_DEPENDS ${core}/base/*.cpp)
list(FILTER base EXCLUDE REGEX "files|platform")
file(GLOB model CONFIGURE_DEPENDS ${core}/model/*.cpp)
set(product ${runtime} ${model} ${base} ${core}/character/sampling.cpp)
add_executable(sanitize ${product} ../../support/figure.cpp
    field_reports_test.cpp pose_map_test.cpp ragdoll_test.cpp world_test.cpp)
ragsmith_configure(sanitize)
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
target_compile_options(sanitize PRIVATE ${sanitizers} -Og -g1)
target_compile_definitions(sanitize PRIVATE _GLIBCXX_ASSERTIONS)
target_link_options(sanitize PRIVATE ${sanitizers})
target_link_libraries(sanitize PRIVATE glm::glm tl::expected fmt::fmt PkgConfig::Bullet GTest::gmock_main)
target_precompile_headers(sanitize PRIVATE <glm/glm.hpp> <glm/gtc/quaternion.hpp> <btBulletDynamicsCommon.h>
    <algorithm> <memory> <span> <string> <variant> <vector> <tl/expected.hpp>)
add_test(NAME sanitize COMMAND sanitize)
