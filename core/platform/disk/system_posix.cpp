#include "core/platform/disk/system.h"

#include "core/platform/disk/files.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

namespace ragsmith {
namespace {

namespace fs = std::filesystem;

/// The system lets the lock go if the process is killed. Any number may share it. One that wants it alone does not
/// wait: its work is then left undone.
void withFolderLock(const fs::path& folder, bool alone, const std::function<void()>& work) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (flock(descriptor, alone ? LOCK_EX | LOCK_NB : LOCK_SH) == 0 || !alone) {
        work();
    }
    flock(descriptor, LOCK_UN); // Closing is not enough while a forked child has a copy.
    close(descriptor);
}

std::error_code writeNewFile(const fs::path& path, std::string_view bytes) {
    std::FILE* file = std::fopen(path.c_str(), "wbx");
    const bool written = file != nullptr && std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
                         std::fflush(file) == 0 && fsync(fileno(file)) == 0;
    const std::error_code error(written ? 0 : errno, std::generic_category());
    if (file != nullptr) {
        std::fclose(file);
    }
    return error;
}

} // namespace

std::FILE* openToRead(const fs::path& path) {
    return std::fopen(path.c_str(), "rb");
}

std::error_code writeAndRename(const fs::path& temporary, const fs::path& target, std::string_view bytes) {
    std::error_code error;
    withFolderLock(target.parent_path(), false, [&] {
        std::error_code ignored;
        error = writeNewFile(temporary, bytes);
        if (const fs::file_status old = fs::status(target, ignored); !error && fs::exists(old)) {
            fs::permissions(temporary, old.permissions(), ignored);
        }
        if (!error) {
            fs::rename(temporary, target, error);
        }
        if (error) {
            fs::remove(temporary, ignored);
        }
    });
    return error;
}

// Whoever writes a temporary file shares the folder's lock.
void withLeftovers(const fs::path& folder, const std::function<void()>& work) {
    withFolderLock(folder, true, work);
}

fs::path realPath(const fs::path& path) {
    std::error_code ignored;
    const fs::path absolute = fs::absolute(path, ignored);
    const fs::path real = fs::weakly_canonical(absolute, ignored);
    return real.empty() ? absolute : real;
}

fs::path inRealFolder(const fs::path& file) {
    return realFolderOf(file) / file.filename();
}

fs::path keyOf(const fs::path& path) {
    return path;
}

bool isImpossible(const fs::path& /*path*/) {
    return false;
}

bool isHidden(const fs::path& path) {
    return path.filename().native().starts_with('.');
}

bool isLink(const fs::path& path) {
    std::error_code ignored;
    return fs::is_symlink(path, ignored);
}

fs::path pathFrom(const fs::path& folder, const fs::path& reference) {
    return (folder / reference).lexically_normal();
}

std::string referenceTo(const fs::path& file, const fs::path& folder) {
    return file.lexically_proximate(folder).generic_string();
}

bool matchesPattern(const std::string& pattern, const std::string& path) {
    return fnmatch(pattern.c_str(), path.c_str(), FNM_CASEFOLD | FNM_LEADING_DIR) == 0;
}

} // namespace ragsmith
