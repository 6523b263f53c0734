#include "unit/faulty_storage.hpp"

#include <unistd.h>

#include <fstream>

#include "platform/file.hpp"
#include "util/error.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::test {

class FaultyStorage::TrackedOutput final : public Output {
 public:
  TrackedOutput(FaultyStorage& storage, std::unique_ptr<Output> real, std::shared_ptr<Content> content)
      : storage_(storage), real_(std::move(real)), content_(std::move(content)) {}

  void append(std::string_view bytes) override {
    for (const std::string_view half : {bytes.substr(0, bytes.size() / 2), bytes.substr(bytes.size() / 2)}) {
      const auto lock = storage_.begin_call();
      real_->append(half);
      content_->written += half;
    }
  }
  void copy_permissions(const FileInfo& model) override { real_->copy_permissions(model); }
  void sync() override {
    const auto lock = storage_.begin_call();
    content_->synced = content_->written;
  }

 private:
  FaultyStorage& storage_;
  std::unique_ptr<Output> real_;
  std::shared_ptr<Content> content_;
};

std::unique_lock<std::mutex> FaultyStorage::begin_call() {
  std::unique_lock lock(mutex_);
  --calls_left_;
  if (fault_ == Fault::passing ? calls_left_ == -1 : calls_left_ < 0)
    throw SystemError("write to", "the test's disk", std::errc::io_error);
  return lock;
}

FaultyStorage::Name& FaultyStorage::name_at(const std::string& path) {
  if (!names_.contains(path)) {
    const auto bytes = read_small_file(path);
    const auto content = bytes ? std::make_shared<Content>(Content{*bytes, *bytes}) : nullptr;
    names_[path] = {content, content};
  }
  return names_[path];
}

std::unique_ptr<Storage::Output> FaultyStorage::create(const std::string& path, uint32_t mode) {
  const auto lock = begin_call();
  Name& name = name_at(path);
  name.visible = std::make_shared<Content>();
  return std::make_unique<TrackedOutput>(*this, disk_storage().create(path, mode), name.visible);
}

void FaultyStorage::rename(const std::string& from, const std::string& to, bool replace) {
  const auto lock = begin_call();
  Name& source = name_at(from);
  Name& target = name_at(to);
  disk_storage().rename(from, to, replace);
  target.visible = std::exchange(source.visible, nullptr);
}

void FaultyStorage::remove(const std::string& path) {
  const auto lock = begin_call();
  if (!is_folder(path)) name_at(path).visible = nullptr;
  disk_storage().remove(path);
}

void FaultyStorage::make_folders(const std::string& path, uint32_t mode) {
  const auto lock = begin_call();
  disk_storage().make_folders(path, mode);
}

void FaultyStorage::sync_folder(const std::string& path) {
  const auto lock = begin_call();
  for (auto& [file, name] : names_) {
    if (parent_path(file) == path) name.durable = name.visible;
  }
}

void FaultyStorage::reboot() {
  bool keeps_name = fault_ != Fault::names_lost;
  for (const auto& [path, name] : names_) {
    if (fault_ == Fault::names_mixed && name.visible != name.durable) keeps_name = !keeps_name;
    const auto content = keeps_name ? name.visible : name.durable;
    std::remove(path.c_str());
    if (!content) continue;
    // Temporary files are named after their writer, which would be gone by now.
    std::ofstream(replace_all(path, str_cat('-', getpid(), '-'), "-999999999-"), std::ios::binary)
        << (fault_ <= Fault::killed ? content->written : content->synced);
  }
}

}  // namespace silica::test
