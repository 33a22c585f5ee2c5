// Plays the other programs of a Windows machine.
//   hold FILE MILLISECONDS   keeps a file open, as a virus scanner does
//   load DLL FUNCTION        loads a library, as an engine does
//   -f ... FILE              is ffmpeg: it copies its input to the file
//   anything else            is Blender: it notes its arguments in the file ARGUMENTS, and copies PRODUCT or hangs
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string_view>

extern "C" int wmain(int count, wchar_t** words) {
    const std::wstring_view verb = words[1];
    if (verb == L"hold") {
        const std::ifstream file(words[2]);
        std::puts(file ? "held" : "missing");
        std::fflush(stdout);
        Sleep(std::wcstoul(words[3], nullptr, 10));
        return 0;
    }
    if (verb == L"load") {
        const HMODULE library = LoadLibraryExW(words[2], nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
        return GetProcAddress(library, std::filesystem::path(words[3]).string().c_str()) != nullptr ? 0 : 1;
    }
    if (verb == L"-f") {
        _setmode(_fileno(stdin), _O_BINARY);
        std::ios::sync_with_stdio(false);
        std::ofstream(words[count - 1], std::ios::binary) << std::cin.rdbuf();
        return 0;
    }
    std::ofstream noted(_wgetenv(L"ARGUMENTS"), std::ios::binary);
    for (int word = 1; word < count; ++word) {
        noted << std::filesystem::path(words[word]).string() << '\0' << std::flush;
    }
    if (CopyFileW(_wgetenv(L"PRODUCT"), L"product", FALSE) == 0) {
        Sleep(INFINITE);
    }
    return 0;
}
