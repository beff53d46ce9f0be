#include "native/disk.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "asset/paths.h"
#include "sinew/core/text.h"

namespace sinew {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code last_error() { return {errno, std::generic_category()}; }

std::string remedy_for(std::error_code code) {
  if (code == std::errc::no_space_on_device) return "Free some space, or choose another disk";
  if (code == std::errc::permission_denied || code == std::errc::read_only_file_system) {
    return "Change its permissions, or choose another place";
  }
  if (code == std::errc::is_a_directory) return "Name a file, not a folder";
  return "Check the path";
}

std::error_code write_file(const std::string& path, const char* mode, ByteView bytes) {
  File file(std::fopen(path.c_str(), mode));
  if (!file) return last_error();
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) return last_error();
  return std::fclose(file.release()) == 0 ? std::error_code{} : last_error();
}

// Writes beside the file and then renames, so that no reader ever sees half of it.
std::error_code replace_file(const std::string& path, ByteView bytes) {
  static std::atomic<unsigned> count = 0;
  std::error_code code;
  std::error_code ignored;
  fs::create_directories(folder_of(path), code);
  if (code) return code;
  const std::string temporary = join_paths(folder_of(path), fmt::format(".sinew-{}-{}.part", getpid(), count++));
  code = write_file(temporary, "wb", bytes);
  if (const fs::file_status old = fs::status(path, ignored); !code && fs::is_regular_file(old)) {
    fs::permissions(temporary, old.permissions(), ignored);
  }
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
                   .remedy = "Split the file, or raise the limit"});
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
    const std::error_code code = special ? write_file(path, "wb", bytes) : replace_file(real_path(path), bytes);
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
