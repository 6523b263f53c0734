#include "notes/yaml_writer.hpp"

#include "util/error.hpp"
#include "util/json.hpp"
#include "util/quoting.hpp"
#include "util/strings.hpp"

namespace silica::notes {
namespace {

using Ordered = nlohmann::ordered_json;

std::string scalar(const Ordered& value) {
  if (value.is_string()) return yaml_string(value.get_ref<const std::string&>());
  std::string text = value.dump();
  // YAML 1.1 reads 1e+20 as a string, so add a decimal point.
  if (value.is_number_float() && !contains(text, '.')) text.insert(std::min(text.find('e'), text.size()), ".0");
  return text;
}

void write_block(const Ordered& container, size_t indent, std::string& out) {
  constexpr size_t k_max_key_length = 1000;  // YAML's own limit is 1,024.
  for (auto item = container.begin(); item != container.end(); ++item) {
    const std::string head = container.is_object() ? yaml_string(item.key()) + ':' : "-";
    if (head.size() > k_max_key_length) throw bad_argument("a key in frontmatter is over 1,000 bytes");
    out.append(indent, ' ').append(head);
    if (item->is_structured() && !item->empty()) {
      out += '\n';
      write_block(*item, indent + 2, out);
    } else {
      out += str_cat(' ', scalar(*item), '\n');
    }
  }
}

}  // namespace

std::string front_matter_from_json(std::string_view json) {
  if (trim(json).empty()) return {};
  const Json checked = parse_json(json);
  if (!checked.is_object() && !checked.is_null())
    throw bad_argument(R"(frontmatter must be a JSON object, such as {"tags":["a"]})");
  if (checked.empty()) return {};
  if (count_keys(checked) > k_max_ordered_keys)
    throw bad_argument(str_cat("frontmatter is over the limit of ", k_max_ordered_keys, " keys"));
  std::string out = "---\n";
  write_block(Ordered::parse(json), 0, out);
  return out + "---\n";
}

}  // namespace silica::notes
