#include "extract/container/zip.hpp"

#include <zip.h>

#include "extract/unreadable.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

std::string key_of(std::string_view name) {
  return ascii_lower(normalize_path(replace_all(name, "\\", "/")).value_or(""));
}

}  // namespace

ZipArchive::ZipArchive(std::string_view bytes, const workspace::Limits& limits)
    : archive_(nullptr, zip_discard), limits_(limits), room_(limits.extracted_mib * k_mebibyte) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  if (source == nullptr) throw std::bad_alloc();
  archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
  if (!archive_) {
    zip_source_free(source);
    throw damaged("its ZIP container cannot be opened");
  }
  for (zip_int64_t index = 0; index < zip_get_num_entries(archive_.get(), 0); ++index) {
    if (const char* name = zip_get_name(archive_.get(), index, 0)) members_.emplace(key_of(name), index);
  }
}

bool ZipArchive::has(std::string_view name) const {
  return !name.empty() && members_.contains(key_of(name));
}

std::string ZipArchive::read(std::string_view name) {
  if (!has(name)) throw damaged(str_cat("it lacks the part ", name));
  const uint64_t index = members_.at(key_of(name));
  zip_stat_t status{};
  if (zip_stat_index(archive_.get(), index, 0, &status) != 0) throw damaged(str_cat(name, " cannot be found"));
  if (status.encryption_method != ZIP_EM_NONE) throw needs_password();
  if (status.size > room_) {
    throw Unreadable(FileStatus::failed,
                     workspace::over_limit("unpacks to more than", limits_.extracted_mib, "extracted_mib"));
  }
  room_ -= status.size;

  // Read one byte more than the header claims, to detect a header that understates the size.
  std::string bytes(status.size + 1, '\0');
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> member(zip_fopen_index(archive_.get(), index, 0),
                                                                  zip_fclose);
  if (!member || zip_fread(member.get(), bytes.data(), bytes.size()) != static_cast<zip_int64_t>(status.size) ||
      zip_fread(member.get(), &bytes.back(), 1) != 0) {
    throw damaged(str_cat(name, " cannot be unpacked"));
  }
  bytes.pop_back();
  return bytes;
}

pugi::xml_document ZipArchive::read_optional_xml(std::string_view name) {
  return has(name) ? read_xml(name) : pugi::xml_document();
}

std::string ZipArchive::resolve(std::string_view from, std::string_view reference) const {
  const auto located = [&](std::string_view path) {
    return normalize_path(join_path(path.starts_with('/') ? "" : parent_path(from), path)).value_or("");
  };
  // Some writers do not escape their references.
  std::string literal = located(reference);
  return has(literal) ? literal : located(percent_decode(reference.substr(0, reference.find('#'))));
}

}  // namespace silica::extract
