#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace silica::doctor {

enum class Status : uint8_t { ok, warn, fail };

struct Result {
  Status status = Status::ok;
  std::string detail;
  std::string hint;  ///< What to do about it.
  std::string name;  ///< Of the check.
};

/// Changes nothing, and contacts no host. The root is found as for a search, with `vault` as `--vault`.
std::vector<Result> examine(const std::string& vault);

Status worst(const std::vector<Result>& results);
std::string as_json(const std::vector<Result>& results);
std::string as_text(const std::vector<Result>& results);

}  // namespace silica::doctor
