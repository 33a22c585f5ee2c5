add_subdirectory(cli)
add_subdirectory(editor)
add_subdirectory(godot)
