#include "core/platform/disk/system.h"

#include "core/platform/disk/files.h"
#include "core/platform/disk/handle_windows.h"

#include <shlwapi.h>

#include <algorithm>
#include <vector>

namespace ragsmith {
namespace {

namespace fs = std::filesystem;

constexpr DWORD longestPath = 32768;

std::wstring withBackslashes(fs::path path) {
    return path.make_preferred().native();
}

/// Without the mark of a long path, which `std::filesystem` takes for a server's name.
fs::path unmarked(const std::wstring& name) {
    const std::wstring_view share = LR"(\\?\UNC\)";
    const std::wstring_view drive = LR"(\\?\)";
    return name.starts_with(share) ? LR"(\\)" + name.substr(share.size())
                                   : name.substr(name.starts_with(drive) ? drive.size() : 0);
}

fs::path fullPath(const fs::path& path) {
    std::wstring full(longestPath, 0);
    full.resize(GetFullPathNameW(path.c_str(), longestPath, full.data(), nullptr) % longestPath);
    return full.empty() ? path : unmarked(full);
}

/// Empty if it does not exist.
fs::path finalPath(const fs::path& path) {
    const Handle file = owned(CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                          nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
    std::wstring name(longestPath, 0);
    name.resize(GetFinalPathNameByHandleW(file.get(), name.data(), longestPath, 0) % longestPath);
    return unmarked(name);
}

/// What its folder lists of it; zeroes if it is not there. Asking for the attributes first keeps wildcards out.
WIN32_FIND_DATAW listingOf(const fs::path& path) {
    WIN32_FIND_DATAW listing{};
    if (GetFileAttributesW(path.c_str()) != INVALID_FILE_ATTRIBUTES) {
        FindClose(FindFirstFileW(path.c_str(), &listing));
    }
    return listing;
}

bool writeAll(HANDLE file, std::string_view bytes) {
    for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
        if (WriteFile(file, bytes.data(), DWORD(std::min<size_t>(bytes.size(), 1 << 24)), &written, nullptr) == 0) {
            return false;
        }
    }
    return FlushFileBuffers(file) != 0;
}

bool renameOver(HANDLE file, const std::wstring& target) {
    std::vector<std::byte> storage(sizeof(FILE_RENAME_INFO) + target.size() * sizeof(wchar_t));
    auto* request = reinterpret_cast<FILE_RENAME_INFO*>(storage.data());
    request->ReplaceIfExists = TRUE;
    request->FileNameLength = DWORD(target.size() * sizeof(wchar_t));
    target.copy(request->FileName, target.size());
    // A file cannot be replaced while it is open, and virus scanners and engines open each new one for a moment.
    constexpr int tries = 40;
    constexpr DWORD pauseMilliseconds = 50;
    for (int tried = 1; SetFileInformationByHandle(file, FileRenameInfo, request, DWORD(storage.size())) == 0;
         ++tried) {
        if (tried == tries || (GetLastError() != ERROR_ACCESS_DENIED && GetLastError() != ERROR_SHARING_VIOLATION)) {
            SetLastError(tried == tries ? ERROR_SHARING_VIOLATION : GetLastError());
            return false;
        }
        Sleep(pauseMilliseconds);
    }
    return true;
}

} // namespace

// A game that loads the library has no UTF-8 code page.
std::FILE* openToRead(const fs::path& path) {
    return _wfopen(path.c_str(), L"rb");
}

std::error_code writeAndRename(const fs::path& temporary, const fs::path& target, std::string_view bytes) {
    const Handle file = owned(CreateFileW(temporary.c_str(), GENERIC_WRITE | DELETE, FILE_SHARE_READ, nullptr,
                                          CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr));
    if (file && writeAll(file.get(), bytes) && renameOver(file.get(), target.native())) {
        return {};
    }
    const std::error_code error = GetLastError() == ERROR_SHARING_VIOLATION
                                      ? std::make_error_code(std::errc::text_file_busy)
                                      : std::error_code(int(GetLastError()), std::system_category());
    FILE_DISPOSITION_INFO removal{TRUE};
    SetFileInformationByHandle(file.get(), FileDispositionInfo, &removal, sizeof removal);
    return error;
}

// A writer holds its file open until it has its last name, and an open file cannot be removed.
void withLeftovers(const fs::path& /*folder*/, const std::function<void()>& work) {
    work();
}

fs::path realPath(const fs::path& path) {
    const fs::path full = fullPath(path);
    if (const fs::path real = finalPath(full); !real.empty()) {
        // A team shares the letter of a mapped drive, and not always what it stands for.
        const std::wstring drive =
            PathGetDriveNumberW(full.c_str()) >= 0 ? (finalPath(full.root_path()) / "").native() : L"";
        const bool onDrive = !drive.empty() && (real / "").native().starts_with(drive);
        return onDrive ? keyOf(full.root_path()) / real.native().substr(std::min(drive.size(), real.native().size()))
                       : real;
    }
    const bool top = !full.has_relative_path() || PathIsUNCServerShareW(full.c_str()) != 0;
    return top || full.native().starts_with(LR"(\\.\)") ? full : realPath(full.parent_path()) / full.filename();
}

fs::path inRealFolder(const fs::path& file) {
    const fs::path listed = listingOf(file).cFileName;
    return realFolderOf(file) / (listed.empty() ? file.filename() : listed);
}

fs::path keyOf(const fs::path& path) {
    std::wstring key = path.native();
    return CharUpperW(key.data());
}

bool isImpossible(const fs::path& path) {
    const std::wstring full = fullPath(path).native();
    return full.starts_with(LR"(\\.\)") || full.find_first_of(L"<>:\"|?*", 2) != std::wstring::npos;
}

bool isHidden(const fs::path& path) {
    return path.filename().native().starts_with('.') || (listingOf(path).dwFileAttributes & FILE_ATTRIBUTE_HIDDEN) != 0;
}

// A folder of OneDrive is a reparse point too, of another kind.
bool isLink(const fs::path& path) {
    const WIN32_FIND_DATAW listing = listingOf(path);
    return (listing.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
           IsReparseTagNameSurrogate(listing.dwReserved0);
}

fs::path pathFrom(const fs::path& folder, const fs::path& reference) {
    return fullPath(PathIsUNCW(withBackslashes(reference).c_str()) != 0 ? reference : folder / reference);
}

std::string referenceTo(const fs::path& file, const fs::path& folder) {
    const bool sameRoot = PathIsSameRootW(withBackslashes(file).c_str(), withBackslashes(folder).c_str()) != 0;
    std::string reference = (sameRoot ? file.lexically_proximate(folder) : file).string();
    std::ranges::replace(reference, '\\', '/');
    return reference;
}

bool matchesPattern(const std::string& pattern, const std::string& path) {
    const auto matches = [&](const std::string& whole) {
        return PathMatchSpecW(withBackslashes(path).c_str(), withBackslashes(whole).c_str()) != 0;
    };
    return matches(pattern) || matches(pattern + (pattern.ends_with('\\') ? "*" : "/*"));
}

} // namespace ragsmith
