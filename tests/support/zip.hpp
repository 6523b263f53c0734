#pragma once

#include <map>
#include <string>

namespace silica::test {

using Members = std::map<std::string, std::string>;

/// The bytes of a ZIP archive with these members, deflated.
std::string make_zip(const Members& members);

}  // namespace silica::test
