#include "support/json.hpp"

#include <stdexcept>

namespace silica::test {

Json parse_json(const std::string& text) {
  Json value = Json::parse(text, nullptr, false);
  if (value.is_discarded()) throw std::runtime_error("not JSON: " + text.substr(0, 2000));
  return value;
}

Strings column(const Json& rows, const std::string& field) {
  if (!rows.is_array()) throw std::runtime_error("not a list: " + rows.dump());
  Strings values;
  for (const Json& row : rows) values.push_back(row.at(field));
  return values;
}

Json row_with(const Json& rows, const std::string& field, const Json& value) {
  for (const Json& row : rows) {
    if (row.at(field) == value) return row;
  }
  throw std::runtime_error("no row with " + field + " " + value.dump() + " in " + rows.dump().substr(0, 2000));
}

Strings hit_paths(const Json& reply) {
  return distinct(column(reply.at("hits"), "path"));
}

Strings places(const Json& reply) {
  Strings found;
  for (const Json& row : reply.at("matches"))
    found.push_back(row["path"].get<std::string>() + ":" + row["line"].dump());
  return found;
}

Strings outline_of(const Json& reply, bool with_ends) {
  Strings entries;
  for (const Json& row : reply.at("outline")) {
    entries.push_back(row.at("level").dump() + " " + row.at("title").get<std::string>() + " @" + row.at("line").dump());
    if (with_ends) entries.back() += "-" + row.at("end_line").dump();
  }
  return entries;
}

bool mentions(const Json& value, const std::string& part) {
  return value.is_string() && contains(value.get_ref<const std::string&>(), part);
}

bool is_text(const Json& value) {
  return value.is_string() && !value.get_ref<const std::string&>().empty();
}

}  // namespace silica::test
