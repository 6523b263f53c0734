#include "platform/file.hpp"

#include <algorithm>

#include "platform/folder_events.hpp"
#include "platform/path.hpp"
#include "platform/windows/calls.hpp"

namespace silica::inline platform {
namespace {

/// Windows counts steps of 100 ns from the year 1601.
int64_t nanoseconds_of(LARGE_INTEGER time) {
  constexpr uint64_t k_steps_to_1970 = 116'444'736'000'000'000;
  return static_cast<int64_t>((static_cast<uint64_t>(time.QuadPart) - k_steps_to_1970) * 100);
}

/// Symlinks and junctions stand for another name. Other reparse points, such as OneDrive's, are plain files.
FileType type_of(DWORD attributes, DWORD reparse_tag) {
  if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && (reparse_tag == 0 || IsReparseTagNameSurrogate(reparse_tag)))
    return FileType::link;
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileType::folder : FileType::regular;
}

std::optional<FileInfo> describe(const Handle& file) {
  if (!file) return std::nullopt;
  if (GetFileType(raw(file)) != FILE_TYPE_DISK) return FileInfo{};
  BY_HANDLE_FILE_INFORMATION general{};
  FILE_BASIC_INFO times{};
  if (!GetFileInformationByHandle(raw(file), &general) ||
      !GetFileInformationByHandleEx(raw(file), FileBasicInfo, &times, sizeof times))
    return std::nullopt;
  FILE_ATTRIBUTE_TAG_INFO tag{};
  if ((general.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0)
    GetFileInformationByHandleEx(raw(file), FileAttributeTagInfo, &tag, sizeof tag);
  const LARGE_INTEGER changed =
      times.ChangeTime.QuadPart != 0 ? times.ChangeTime : times.LastWriteTime;  // FAT has none.
  return FileInfo{
      .type = type_of(general.dwFileAttributes, tag.ReparseTag),
      .file_stat = {uint64_t{general.nFileSizeHigh} << 32 | general.nFileSizeLow, nanoseconds_of(times.LastWriteTime),
                    nanoseconds_of(changed), uint64_t{general.nFileIndexHigh} << 32 | general.nFileIndexLow},
      .mode = (general.dwFileAttributes & FILE_ATTRIBUTE_READONLY) != 0 ? 0444U : 0666U};
}

std::optional<std::string> final_path(const Handle& file) {
  if (!file) return std::nullopt;
  const auto path =
      filled_by([&](wchar_t* text, DWORD size) { return GetFinalPathNameByHandleW(raw(file), text, size, 0); });
  return path ? std::optional(portable_path(*path)) : std::nullopt;
}

std::error_code check_access(const std::string& path, DWORD access) {
  return open_shared(path, access, 0) ? std::error_code() : last_error();
}

/// Calls `visit` with each entry that fits the pattern. Returns false if the search could not be made.
bool find_entries(const std::wstring& pattern, const auto& visit) {
  WIN32_FIND_DATAW entry{};
  HANDLE search = FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &entry, FindExSearchNameMatch, nullptr,
                                   FIND_FIRST_EX_LARGE_FETCH);
  if (search == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_FILE_NOT_FOUND;
  const std::unique_ptr<void, decltype(&FindClose)> closer(search, FindClose);
  do {
    visit(FolderEntry{narrow(entry.cFileName), type_of(entry.dwFileAttributes, entry.dwReserved0)});
  } while (FindNextFileW(search, &entry));
  return GetLastError() == ERROR_NO_MORE_FILES;
}

}  // namespace

/// A folder's own record of a file's size and times lags while the file is open, so the file itself is asked.
std::optional<FileInfo> file_info(const std::string& path, std::error_code* error) {
  auto info = describe(open_shared(path, FILE_READ_ATTRIBUTES, FILE_FLAG_OPEN_REPARSE_POINT));
  if (!info && error != nullptr) *error = last_error();
  // Wine follows a link to a folder when it opens it, and shows it as a link only by its name.
  if (info && info->type == FileType::folder &&
      (GetFileAttributesW(wide_path(path).c_str()) & FILE_ATTRIBUTE_REPARSE_POINT) != 0)
    find_entries(wide_path(path), [&](const FolderEntry& entry) { info->type = entry.type; });
  return info;
}

std::optional<FileInfo> file_info_with_attributes(const std::string& path, std::error_code* error) {
  auto info = file_info(path, error);
  std::string rights(UINT16_MAX, '\0');
  if (DWORD size = 0;
      info && GetFileSecurityW(wide_path(path).c_str(), DACL_SECURITY_INFORMATION, rights.data(), UINT16_MAX, &size))
    info->attributes.emplace_back(k_access_rights, rights.substr(0, GetSecurityDescriptorLength(rights.data())));
  return info;
}

std::error_code check_readable(const std::string& path) {
  return check_access(path, FILE_READ_DATA);
}

std::error_code check_writable(const std::string& path) {
  return check_access(path, FILE_WRITE_DATA);
}

/// A batch file would hand its arguments to a shell, and so is no program to us.
bool may_run(const std::string& path) {
  return path.size() > 4 && _stricmp(path.c_str() + path.size() - 4, ".exe") == 0 && exists(path) && !is_folder(path);
}

bool is_folder(const std::string& path) {
  BY_HANDLE_FILE_INFORMATION general{};
  const Handle file = open_shared(path, FILE_READ_ATTRIBUTES, 0);
  return file && GetFileInformationByHandle(raw(file), &general) &&
         (general.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
}

std::optional<std::string> real_path(const std::string& path) {
  return final_path(open_shared(path, FILE_READ_ATTRIBUTES, 0));
}

/// A link that leads nowhere stands for itself, which callers refuse as a circle.
std::optional<std::string> link_target(const std::string& path) {
  if (file_info(path).value_or(FileInfo{}).type != FileType::link) return std::nullopt;
  return real_path(path).value_or(path);
}

std::string stored_name(const std::string& path) {
  std::string name = path.substr(path.rfind('/') + 1);
  if (is_valid_name(name)) find_entries(wide_path(path), [&](const FolderEntry& entry) { name = entry.name; });
  return name;
}

Directory::Directory(const std::string& path) : path_(path), descriptor_(open_shared(path, FILE_LIST_DIRECTORY, 0)) {
  if (!descriptor_) throw last_failure("open", path);
  if (!is_folder(path)) throw SystemError("open", path, std::errc::not_a_directory);
}

std::vector<FolderEntry> Directory::list() const {
  std::vector<FolderEntry> entries;
  const auto add = [&](FolderEntry entry) {
    if (entry.name != "." && entry.name != "..") entries.push_back(std::move(entry));
  };
  if (!find_entries(wide_path(join_path(path_, "*")), add)) throw last_failure("list", path_);
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

std::optional<FileInfo> Directory::info(const std::string& name, std::error_code* error) const {
  return file_info(join_path(path_, name), error);
}

InputFile::InputFile(std::string path) : path_(std::move(path)), descriptor_(open_shared(path_, GENERIC_READ, 0)) {
  require_regular();
  if (link_target(path_)) throw SystemError("read", path_, std::errc::too_many_symbolic_link_levels);
}

/// A link, a short name, a stream or a final dot each leads to a file that the system knows by another path.
InputFile::InputFile(const std::string& root, const std::string& path)
    : path_(join_path(root, path)), descriptor_(open_shared(path_, GENERIC_READ, 0)) {
  require_regular();
  const std::wstring real = wide(final_path(descriptor_).value_or(""));
  if (CompareStringOrdinal(real.c_str(), -1, wide(path_).c_str(), -1, TRUE) != CSTR_EQUAL)
    throw SystemError("read", path_, std::errc::too_many_symbolic_link_levels);
}

void InputFile::require_regular() {
  const auto info = describe(descriptor_);
  if (!info) throw last_failure("read", path_);
  if (info->type != FileType::regular)
    throw SystemError("read", path_,
                      info->type == FileType::folder ? std::errc::is_a_directory : std::errc::invalid_argument);
  file_stat_ = info->file_stat;
}

std::string InputFile::read(uint64_t offset, size_t length) const {
  std::string bytes(std::min<uint64_t>(length, file_stat_.size - std::min(offset, file_stat_.size)), '\0');
  size_t done = 0;
  for (DWORD count = 1; done < bytes.size() && count > 0; done += count) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset + done);
    place.OffsetHigh = static_cast<DWORD>((offset + done) >> 32);
    const auto wanted = static_cast<DWORD>(std::min<size_t>(bytes.size() - done, INT32_MAX));
    if (!ReadFile(raw(descriptor_), &bytes[done], wanted, &count, &place) && GetLastError() != ERROR_HANDLE_EOF)
      throw last_failure("read", path_);
  }
  bytes.resize(done);
  return bytes;
}

MappedFile::MappedFile(NativeHandle descriptor, size_t size) : size_(size) {
  if (size == 0) return;
  const Handle mapping = owned(CreateFileMappingW(raw(descriptor), nullptr, PAGE_READONLY, 0, 0, nullptr));
  if (mapping) address_ = MapViewOfFile(raw(mapping), FILE_MAP_READ, 0, 0, size);
  if (address_ == nullptr) throw last_failure("map", "a file into memory");
}

MappedFile::~MappedFile() {
  if (address_ != nullptr) UnmapViewOfFile(address_);
}

/// ReadDirectoryChangesW reports a write only once it reaches the disk, so it cannot back a promise to be current.
std::unique_ptr<FolderEvents> open_folder_events() {
  return nullptr;
}

}  // namespace silica::inline platform
