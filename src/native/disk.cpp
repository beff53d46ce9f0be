#include "native/disk.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <optional>

#include "asset/limit_names.h"
#include "asset/paths.h"
#include "core/text.h"
#include "sinew/native/storage.h"

namespace sinew {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code last_error() { return {errno, std::generic_category()}; }

std::string remedy_for(std::error_code code) {
  if (code == std::errc::no_space_on_device || code == std::errc::file_too_large || code.value() == EDQUOT)
    return "Free some space, or choose another disk";
  if (code == std::errc::permission_denied || code == std::errc::read_only_file_system) {
    return "Change its permissions, or choose another place";
  }
  if (code == std::errc::is_a_directory) return "Name a file, not a folder";
  return "Check the path";
}

// A file that takes another's place is flushed to the disk first, or a power cut could lose both.
std::error_code write_all(std::FILE* file, ByteView bytes, bool flush = false) {
  const bool is_whole = bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  if (!is_whole || std::fflush(file) != 0) return last_error();
  return !flush || ::fsync(::fileno(file)) == 0 || errno == EINVAL ? std::error_code{} : last_error();
}

std::error_code write_to_device(const std::string& path, ByteView bytes) {
  const File file(std::fopen(path.c_str(), "wb"));
  return file ? write_all(file.get(), bytes) : last_error();
}

std::error_code write_and_close(File file, ByteView bytes, bool flush) {
  if (const std::error_code code = write_all(file.get(), bytes, flush)) return code;
  return std::fclose(file.release()) == 0 ? std::error_code{} : last_error();
}

// The file has no name until it is whole, so an interrupted program leaves nothing behind.
// Gives nothing where the system cannot do that.
std::optional<std::error_code> write_unnamed([[maybe_unused]] const std::string& path, [[maybe_unused]] ByteView bytes,
                                             [[maybe_unused]] bool flush) {
#ifdef O_TMPFILE
  const int number = ::open(folder_of(path).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  const File file(number < 0 ? nullptr : ::fdopen(number, "wb"));
  if (!file) return std::nullopt;
  if (const std::error_code code = write_all(file.get(), bytes, flush)) return code;
  const std::string unnamed = fmt::format("/proc/self/fd/{}", number);
  if (::linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0) return std::error_code{};
#endif
  return std::nullopt;
}

std::error_code write_new_file(const std::string& path, ByteView bytes, bool flush) {
  if (const std::optional<std::error_code> code = write_unnamed(path, bytes, flush)) return *code;
  File file(std::fopen(path.c_str(), "wbx"));
  return file ? write_and_close(std::move(file), bytes, flush) : last_error();
}

// Writes beside the file and then renames, so that no reader ever sees half of it.
std::error_code replace_file(const std::string& path, ByteView bytes) {
  // Shards on several machines share a folder, and in containers they even share a process id.
  static const std::string writer = random_token().substr(0, 16);
  static std::atomic<unsigned> count = 0;
  std::error_code code;
  std::error_code ignored;
  fs::create_directories(folder_of(path), code);
  if (code) return code;
  const fs::file_status old = fs::status(path, ignored);
  // A rename would get past the mark with which a user, or version control, has locked the file.
  constexpr fs::perms kWritable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if (fs::is_regular_file(old) && (old.permissions() & kWritable) == fs::perms::none)
    return std::make_error_code(std::errc::permission_denied);
  const std::string temporary = join_paths(folder_of(path), fmt::format(".sinew-{}-{}.part", writer, count++));
  code = write_new_file(temporary, bytes, fs::is_regular_file(old));
  if (!code && fs::is_regular_file(old)) fs::permissions(temporary, old.permissions(), ignored);
  if (!code) fs::rename(temporary, path, code);
  if (code) fs::remove(temporary, ignored);
  return code;
}

class Disk final : public FileSystem {
 public:
  FileKind kind(const std::string& path) const override {
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    if (!fs::exists(status)) return FileKind::kMissing;
    return fs::is_directory(status) ? FileKind::kFolder : FileKind::kFile;
  }

  Result<SharedBytes> read(const std::string& path, const Limits& limits) const override {
    std::error_code code;
    const uintmax_t size = fs::file_size(path, code);
    if (code) return disk_error(path, "read", code);
    if (size > limits.file_bytes) {
      return fail({.code = ErrorCode::kLimitExceeded,
                   .file = path,
                   .cause = fmt::format("it has {} bytes, and the limit on file size is {}", size, limits.file_bytes),
                   .remedy = or_raise(Limit::kFileSize, "Split the file")});
    }
    const File file(std::fopen(path.c_str(), "rb"));
    if (!file) return disk_error(path, "read", last_error());
    Bytes bytes(size);
    if (size > 0) bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    if (std::ferror(file.get()) != 0) return disk_error(path, "read", last_error());
    return SharedBytes(std::move(bytes));
  }

  Result<std::vector<std::string>> list(const std::string& folder) const override {
    std::error_code code;
    std::vector<std::string> names;
    for (fs::directory_iterator entry(folder, code); !code && entry != fs::directory_iterator();
         entry.increment(code)) {
      names.push_back(entry->path().filename().string());
    }
    if (code) return disk_error(folder, "listed", code);
    std::ranges::sort(names);
    return names;
  }

  std::string real_path(const std::string& path) const override {
    std::error_code code;
    const fs::path real = fs::weakly_canonical(fs::absolute(path, code), code);
    return code ? path : real.generic_string();
  }

  Status write(const std::string& path, ByteView bytes) override {
    std::error_code ignored;
    if (path.ends_with('/') || fs::is_directory(path, ignored)) {
      return fail({.code = ErrorCode::kInvalidArgument,
                   .file = path,
                   .cause = "this names a folder, but one file is to be written",
                   .remedy = "Add the file's name to it"});
    }
    // A device or a pipe must be written to, not replaced; a link is followed for the same reason.
    const bool special = fs::is_other(fs::status(path, ignored));
    const std::error_code code = special ? write_to_device(path, bytes) : replace_file(real_path(path), bytes);
    if (code) return disk_error(path, "written", code);
    return {};
  }

  Status rename(const std::string& from, const std::string& to) override {
    std::error_code code;
    fs::rename(from, to, code);
    if (code) return disk_error(from, "moved to " + to, code);
    return {};
  }

  Status remove(const std::string& path) override {
    std::error_code code;
    fs::remove_all(path, code);
    if (code) return disk_error(path, "removed", code);
    return {};
  }
};

}  // namespace

tl::unexpected<Error> disk_error(const std::string& path, std::string_view done, std::error_code code) {
  return fail({.code = code == std::errc::no_such_file_or_directory ? ErrorCode::kNotFound : ErrorCode::kInputOutput,
               .file = path,
               .cause = fmt::format("it cannot be {}: {}", done, to_lower(code.message())),
               .remedy = remedy_for(code)});
}

std::shared_ptr<FileSystem> make_disk() { return std::make_shared<Disk>(); }

}  // namespace sinew
