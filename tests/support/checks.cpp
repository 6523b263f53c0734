#include "support/checks.hpp"

#include "support/catch.hpp"

namespace silica::test {

void check_citation(const Sandbox& box, const Json& hit) {
  INFO(hit);
  const std::string path = hit.at("path");
  const std::string section = hit.at("section");
  const std::string window = hit.at("window");
  const Strings from_line{"--start",         hit.at("line").dump(), "--expect-version",
                          hit.at("version"), "--max-chars",         "2000000"};

  const std::string text = box.read(path, from_line)["text"].get<std::string>() + "\n";
  CHECK_FALSE(window.empty());
  CHECK(text.find(window) <= text.find('\n'));

  Json part = box.read(path, from_line + Strings{"--section", section});
  CHECK(part["version"] == hit.at("version"));
  CHECK(part["start"] <= hit.at("line"));
  CHECK(part["end"] >= hit.at("line"));
}

std::string check_listed(const Sandbox& box, const std::string& path, const std::string& status,
                         const RunOptions& options) {
  const Json row = box.row(path, options);
  INFO(row);
  CHECK(row.at("status") == status);
  std::string reason = row.value("reason", "");
  CHECK_FALSE(reason.empty());
  return reason;
}

}  // namespace silica::test
