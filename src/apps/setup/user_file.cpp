#include "apps/setup/user_file.hpp"

#include <array>

#include "apps/setup/diff.hpp"
#include "util/error.hpp"
#include "util/limits.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::setup {
namespace {

/// Resolves symlinks, including one whose target does not exist yet.
std::string follow_links(std::string path) {
  constexpr int k_max_links = 40;
  for (int followed = 0; followed < k_max_links; ++followed) {
    const auto target = link_target(path);
    if (!target) return path;
    path = is_absolute(*target) ? *target : join_path(parent_path(path), *target);
  }
  throw SystemError("read", path, std::errc::too_many_symbolic_link_levels);
}

}  // namespace

UserFile::UserFile(std::string path) : path_(std::move(path)), target_(follow_links(path_)) {
  constexpr uint64_t k_max_mib = 256;
  std::error_code error;
  info_ = file_info_with_attributes(target_, &error);
  if (!info_ && error != std::errc::no_such_file_or_directory) throw SystemError("read", path_, error);
  if (info_) {
    const InputFile file(target_);
    if (file.file_stat().size > k_max_mib * k_mebibyte)
      throw bad_argument(str_cat(path_, " is over ", k_max_mib, " MiB"));
    text_ = file.read_all();
  }
  wanted_ = text_;
}

std::string UserFile::diff() const {
  return str_cat("--- ", exists() ? path_ : "/dev/null", "\n+++ ", wanted_ ? path_ : "/dev/null", '\n',
                 diff_lines(text_, wanted_.value_or("")));
}

std::string UserFile::back_up(Storage& storage) const {
  const std::string base = str_cat(path_, ".bak.", format_local_time("%Y%m%d-%H%M%S"));
  std::string name = base;
  for (int number = 2; silica::exists(name); ++number) name = str_cat(base, '-', number);
  write_file_like(storage, name, text_, info_.value_or(FileInfo{.mode = k_private_file}), AtomicFile::Commit::create);
  return name;
}

void UserFile::check_writable() const {
  if (!info_) return;
  if (const auto error = platform::check_writable(target_)) throw SystemError("write", path_, error);
  if (file_info(target_).value_or(FileInfo{}).file_stat != info_->file_stat)
    throw Error(ErrorCode::changed, str_cat(path_, " was changed meanwhile; run this again"));
}

void UserFile::save(Storage& storage, uint32_t mode) const {
  check_writable();
  if (!wanted_) return storage.remove(path_);
  storage.make_folders(std::string(parent_path(target_)), k_users_folder);
  if (info_) return write_file_like(storage, target_, *wanted_, *info_);
  write_file(storage, target_, *wanted_, AtomicFile::Commit::create, mode);
}

}  // namespace silica::setup
