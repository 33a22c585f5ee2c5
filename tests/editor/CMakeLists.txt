find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
find_program(RAGSMITH_XVFB_RUN xvfb-run REQUIRED)

add_executable(window_tests window_driver.cpp behaviours_test.cpp cutout_test.cpp directed_test.cpp export_test.cpp
    extras_test.cpp problems_test.cpp reactions_test.cpp reading_test.cpp route_test.cpp runs_test.cpp takes_test.cpp updates_test.cpp
    window_test.cpp)
ragsmith_configure(window_tests)
target_link_libraries(window_tests PRIVATE ragsmith_editor ragsmith_test_support Qt6::Test)

add_test(NAME editor.window COMMAND ${RAGSMITH_XVFB_RUN} -a -s "-screen 0 1366x768x24" $<TARGET_FILE:window_tests>)
set_tests_properties(editor.window PROPERTIES TIMEOUT 600 ENVIRONMENT
    QT_QPA_PLATFORM=xcb)

add_test(NAME editor.help COMMAND ${CMAKE_COMMAND} -E env --unset=DISPLAY $<TARGET_FILE:ragsmith-editor> --help)
set_tests_properties(editor.help PROPERTIES PASS_REGULAR_EXPRESSION "MODEL or PROFILE")
add_test(NAME editor.no_display COMMAND ${CMAKE_COMMAND} -E env
    --unset=DISPLAY --unset=WAYLAND_DISPLAY --unset=QT_QPA_PLATFORM $<TARGET_FILE:ragsmith-editor>)
set_tests_properties(editor.no_display PROPERTIES PASS_REGULAR_EXPRESSION "there is no display")
add_test(NAME editor.no_opengl COMMAND ${RAGSMITH_XVFB_RUN} -a ${CMAKE_COMMAND} -E env MESA_GL_VERSION_OVERRIDE=2.1
    timeout 5 $<TARGET_FILE:ragsmith-editor>)
set_tests_properties(editor.no_opengl PROPERTIES PASS_REGULAR_EXPRESSION "OpenGL 3.3 is not available")
