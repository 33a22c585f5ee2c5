# The library of the Godot add-on. It finds libragsmith beside itself.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(ragsmith_godot MODULE ${sources})
ragsmith_configure(ragsmith_godot)
target_link_libraries(ragsmith_godot PRIVATE ragsmith_c ragsmith_base)
set_target_properties(ragsmith_godot PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
ragsmith_export_only(ragsmith_godot ragsmithGodotEntry)
