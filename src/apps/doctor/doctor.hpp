#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace silica::doctor {

enum class Status : uint8_t { ok, warn, fail };

struct Result {
  Status status = Status::ok;
  std::string detail;
  std::string hint;  ///< What the user should do about the result.
  std::string name;  ///< The name of the check.
};

/// Runs every check without changing anything or contacting a host. `vault` is the value of `--vault`; the root is
/// found as it is for a search.
std::vector<Result> examine(const std::string& vault);

Status worst(const std::vector<Result>& results);
std::string as_json(const std::vector<Result>& results);
std::string as_text(const std::vector<Result>& results);

}  // namespace silica::doctor
