add_executable(ragsmith-editor main.cpp)
ragsmith_configure(ragsmith-editor)
target_link_libraries(ragsmith-editor PRIVATE ragsmith_editor)
