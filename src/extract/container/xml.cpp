#include "extract/container/xml.hpp"

#include "analysis/decode.hpp"
#include "extract/unreadable.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

std::string_view without_prefix(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

struct DepthCheck final : pugi::xml_tree_walker {
  bool for_each(XmlNode& /*node*/) override { return static_cast<size_t>(depth()) <= k_nesting_limit; }
};

void collect(XmlNode parent, std::string_view name, std::vector<XmlNode>& found) {
  for (const XmlNode node : parent) {
    if (local_name(node) == name) {
      found.push_back(node);
    } else {
      collect(node, name, found);
    }
  }
}

}  // namespace

pugi::xml_document parse_xml(std::string bytes, std::string_view what) {
  const std::string text = analysis::decode_text(std::move(bytes));
  pugi::xml_document xml;
  const auto result =
      xml.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata, pugi::encoding_utf8);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!result) throw damaged(str_cat(what, " is not well-formed XML (", result.description(), ')'));
  DepthCheck check;
  if (!xml.traverse(check)) throw too_deep();
  return xml;
}

std::string_view local_name(XmlNode node) {
  return without_prefix(node.name());
}

XmlNode child(XmlNode parent, std::string_view path) {
  const std::string_view name = path.substr(0, path.find('/'));
  for (const XmlNode node : parent) {
    if (local_name(node) == name) return name.size() == path.size() ? node : child(node, path.substr(name.size() + 1));
  }
  return {};
}

std::vector<XmlNode> children(XmlNode parent, std::string_view name) {
  std::vector<XmlNode> found;
  for (const XmlNode node : parent) {
    if (local_name(node) == name) found.push_back(node);
  }
  return found;
}

std::vector<XmlNode> descendants(XmlNode parent, std::string_view name) {
  std::vector<XmlNode> found;
  collect(parent, name, found);
  return found;
}

XmlNode descendant(XmlNode parent, std::string_view name) {
  return parent.find_node([&](XmlNode node) { return local_name(node) == name; });
}

std::string_view attribute(XmlNode node, std::string_view name) {
  for (const pugi::xml_attribute each : node.attributes()) {
    if (without_prefix(each.name()) == name) return each.value();
  }
  return {};
}

size_t number_attribute(XmlNode node, std::string_view name, size_t fallback) {
  return parse_number<size_t>(attribute(node, name)).value_or(fallback);
}

std::string text_of(XmlNode node) {
  std::string text = is_text(node) ? node.value() : "";
  for (const XmlNode inner : node) text += text_of(inner);
  return text;
}

}  // namespace silica::extract
