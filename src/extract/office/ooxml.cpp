#include "extract/office/ooxml.hpp"

#include "extract/embedded.hpp"
#include "extract/unreadable.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

/// A node may have both `id` and `r:id`, and only the second names a relationship.
std::string_view relationship_id(XmlNode node, std::string_view attribute_name) {
  const std::string ending = str_cat(':', attribute_name);
  for (const pugi::xml_attribute each : node.attributes()) {
    if (std::string_view(each.name()).ends_with(ending)) return each.value();
  }
  return {};
}

}  // namespace

PackagePart::PackagePart(ZipArchive& zip, const std::string& name) : zip_(&zip) {
  if (name.ends_with(".bin") && zip.has(name)) {
    binary_ = zip.read(name);
  } else {
    xml_ = zip.read_optional_xml(name);
  }
  const auto relations =
      zip.read_optional_xml(join_path(parent_path(name), str_cat("_rels/", file_name(name), ".rels")));
  for (const XmlNode relation : relations.document_element()) {
    if (attribute(relation, "TargetMode") == "External") continue;
    relations_[std::string(attribute(relation, "Id"))] = {std::string(file_name(attribute(relation, "Type"))),
                                                          zip.resolve(name, attribute(relation, "Target"))};
  }
}

std::string PackagePart::name_with_id(std::string_view id) const {
  const auto found = relations_.find(id);
  return found == relations_.end() ? "/" : found->second.part;
}

PackagePart PackagePart::with_id(std::string_view id) const {
  return {*zip_, name_with_id(id)};
}

PackagePart PackagePart::target_of(XmlNode node, std::string_view attribute_name) const {
  return with_id(relationship_id(node, attribute_name));
}

void PackagePart::write_related_file(XmlNode node, DocumentWriter& writer) const {
  const std::string name = name_with_id(relationship_id(node, "id"));
  if (!zip_->has(name)) return writer.leave_out("an embedded file that the archive lacks");
  write_embedded_file(zip_->read(name), file_name(name), 0, writer);
}

std::vector<PackagePart> PackagePart::all_related(std::string_view type) const {
  std::vector<PackagePart> parts;
  for (const auto& [id, relation] : relations_) {
    if (relation.type == type) parts.emplace_back(*zip_, relation.part);
  }
  return parts;
}

PackagePart PackagePart::related(std::string_view type) const {
  const auto found = std::ranges::find(relations_, type, [](const auto& pair) { return pair.second.type; });
  return {*zip_, found == relations_.end() ? "/" : found->second.part};
}

XmlNode chosen_alternative(XmlNode alternatives) {
  const XmlNode choice = child(alternatives, "Choice");
  const XmlNode fallback = child(alternatives, "Fallback");
  return !choice || (!descendant(choice, "t") && descendant(fallback, "t")) ? fallback : choice;
}

std::string embedded_object_name(XmlNode object) {
  const std::string kind = str_cat(attribute(object, "progId"), attribute(object, "ProgID"));
  return kind.empty() ? "an embedded object" : str_cat("an embedded object (", kind, ')');
}

NodesById by_id(XmlNode parent, std::string_view name, std::string_view key) {
  NodesById nodes;
  for (const XmlNode node : children(parent, name)) nodes.emplace(attribute(node, key), node);
  return nodes;
}

XmlNode look_up(const NodesById& nodes, std::string_view id) {
  const auto found = nodes.find(id);
  return found == nodes.end() ? XmlNode() : found->second;
}

std::string_view value_at(XmlNode node, std::string_view path) {
  return attribute(child(node, path), "val");
}

bool is_on(XmlNode node) {
  return node && !has_word("0 false off", attribute(node, "val"));
}

Document extract_ooxml(ZipArchive& zip, const workspace::Limits& limits) {
  const PackagePart package(zip, "");
  DocumentWriter writer(limits);
  const PackagePart main = package.related("officeDocument");
  const std::string_view kind = local_name(main.root());
  if (kind == "document") {
    write_docx(main, writer);
  } else if (kind == "presentation") {
    write_pptx(main, writer);
  } else if (kind == "workbook") {
    write_xlsx(main, writer);
  } else if (!main.binary().empty()) {
    write_xlsb(main, writer);
  } else {
    throw damaged("it has no document, presentation or workbook part");
  }
  const PackagePart properties = package.related("core-properties");
  writer.set_property("title", text_of(child(properties.root(), "title")));
  writer.set_property("authors", text_of(child(properties.root(), "creator")));
  writer.set_property("date", text_of(child(properties.root(), "created")));
  return writer.finish();
}

}  // namespace silica::extract
