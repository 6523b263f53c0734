#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

// Elements and attributes are matched by local name, since writers choose their own prefixes and Strict OOXML uses
// different namespaces. pugixml does not expand entities that a document defines, and fetches nothing.
namespace silica::extract {

using XmlNode = pugi::xml_node;

/// Throws Unreadable, naming `what`, if the XML is malformed or nested too deeply. Callers may therefore recurse
/// safely.
pugi::xml_document parse_xml(std::string bytes, std::string_view what);

std::string_view local_name(XmlNode node);
inline bool is_text(XmlNode node) {
  return node.type() == pugi::node_pcdata || node.type() == pugi::node_cdata;
}

/// Returns the node at a path of names, such as "pPr/pStyle", or a null node if there is none.
XmlNode child(XmlNode parent, std::string_view path);
std::vector<XmlNode> children(XmlNode parent, std::string_view name);
/// Returns the matching descendants in document order, without searching inside a match.
std::vector<XmlNode> descendants(XmlNode parent, std::string_view name);
XmlNode descendant(XmlNode parent, std::string_view name);

std::string_view attribute(XmlNode node, std::string_view name);
size_t number_attribute(XmlNode node, std::string_view name, size_t fallback = 0);
/// Returns all the text inside the node, concatenated.
std::string text_of(XmlNode node);

}  // namespace silica::extract
