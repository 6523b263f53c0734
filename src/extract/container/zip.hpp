#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "extract/container/xml.hpp"
#include "workspace/config.hpp"

struct zip;

namespace silica::extract {

/// A ZIP archive in memory. Everything unpacked from it counts against one size limit. Names are case-insensitive.
/// Every call may throw Unreadable.
class ZipArchive {
 public:
  ZipArchive(std::string_view bytes, const workspace::Limits& limits);

  bool has(std::string_view name) const;
  std::string read(std::string_view name);
  /// Returns an empty document if there is no such member.
  pugi::xml_document read_optional_xml(std::string_view name);
  pugi::xml_document read_xml(std::string_view name) { return parse_xml(read(name), name); }
  /// Returns the name of the member that `reference`, a URL in the member `from`, points at.
  std::string resolve(std::string_view from, std::string_view reference) const;

 private:
  std::unique_ptr<zip, void (*)(zip*)> archive_;
  std::map<std::string, uint64_t> members_;
  workspace::Limits limits_;
  uint64_t room_;
};

}  // namespace silica::extract
