#include "core/platform/disk/files.h"

#include "core/base/failure.h"
#include "core/platform/disk/system.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <mutex>
#include <random>
#include <set>

namespace ragsmith {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code lastError() {
    return {errno, std::generic_category()};
}

/// Removes the temporary files that a kill has left. A folder is looked through once, since a batch writes thousands
/// of files into one.
void clearLeftovers(const fs::path& folder) {
    static std::mutex mutex;
    static std::set<fs::path> cleared;
    const std::scoped_lock lock(mutex);
    if (cleared.contains(folder)) {
        return;
    }
    withLeftovers(folder, [&] {
        std::error_code error;
        for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
            if (std::error_code ignored; matchesPattern(".ragsmith-????????.tmp", entry->path().filename().string())) {
                fs::remove(entry->path(), ignored);
            }
        }
        cleared.insert(folder);
    });
}

} // namespace

Result<std::string> readFile(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) {
        return fail("file-missing", {path.string(), "", "the file does not exist", "Check the path."});
    }
    if (!error && !fs::is_regular_file(status)) {
        return fail("not-a-file", {path.string(), "", "this is a folder or a device, not a file", "Name a file."});
    }
    const File file(openToRead(path));
    // To its end: Windows' C library gives a link the size 0.
    std::string bytes;
    const uintmax_t size = fs::file_size(path, error);
    bytes.reserve(error ? 0 : size);
    std::array<char, 1 << 14> block{};
    while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
        bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    }
    if (!file || std::ferror(file.get()) != 0) {
        return fail("cannot-read",
                    {path.string(), "", fmt::format("the file cannot be read ({})", lastError().message()),
                     "Check its permissions."});
    }
    return bytes;
}

Result<> writeFileAtomically(const fs::path& path, std::string_view bytes) {
    const auto refuse = [&](const std::string& why) {
        return fail("cannot-write", {path.string(), "", fmt::format("the file cannot be written ({})", why),
                                     "Choose another place, or check permissions and free space."});
    };
    if (isImpossible(path)) {
        return fail("cannot-write", {path.string(), "", "Windows allows no file of that name",
                                     R"(Use none of < > : " | ? *, no device's name such as con or aux, and no )"
                                     "backslash before a closing quotation mark."});
    }
    std::error_code error;
    std::error_code ignored;
    fs::path target = realPath(path);
    // A link whose file is not there yet is left to follow.
    for (int hops = 0; hops < 16 && fs::is_symlink(target, ignored); ++hops) {
        target = target.parent_path() / fs::read_symlink(target, error);
    }
    if (error) {
        return refuse(error.message());
    }
    const fs::file_status old = fs::status(target, ignored);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        return refuse("it is a folder or a device");
    }
    // Renaming would replace a read-only file, which is how version control marks one that is not checked out.
    if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
        return refuse("it is read-only");
    }
    fs::create_directories(target.parent_path(), ignored);
    const fs::path temporary = target.parent_path() / fmt::format(".ragsmith-{:08x}.tmp", std::random_device()());
    clearLeftovers(target.parent_path());
    error = writeAndRename(temporary, target, bytes);
    if (error == std::errc::text_file_busy) {
        return fail("cannot-write", {path.string(), "", "the file cannot be written (another program has it open)",
                                     "Close that program, and try again."});
    }
    return error ? refuse(error.message()) : Result<>();
}

fs::path realFolderOf(const fs::path& file) {
    return realPath(file.has_parent_path() ? file.parent_path() : ".");
}

} // namespace ragsmith
