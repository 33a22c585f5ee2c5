add_executable(ragsmith-editor WIN32 main.cpp)
ragsmith_configure(ragsmith-editor)
ragsmith_program(ragsmith-editor Ragsmith)
target_link_libraries(ragsmith-editor PRIVATE ragsmith_editor)
