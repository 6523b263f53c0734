#include <set>

#include "extract/markup/ebooks.hpp"
#include "extract/markup/html.hpp"
#include "extract/unreadable.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

using Titles = std::map<std::string, std::string>;

/// Records the first title that the table of contents gives each file. EPUB 2 uses an NCX file, and EPUB 3 a page of
/// links.
void read_contents(ZipArchive& zip, const std::string& name, Titles& titles) {
  pugi::xml_document contents;
  try {
    contents = zip.read_xml(name);
  } catch (const Unreadable&) {
    return;  // The chapters can be read without it.
  }
  for (const XmlNode target : descendants(child(contents.document_element(), "navMap"), "content")) {
    titles.emplace(zip.resolve(name, attribute(target, "src")), text_of(child(target.parent(), "navLabel")));
  }
  for (const XmlNode link : descendants(descendant(contents, "nav"), "a")) {
    titles.emplace(zip.resolve(name, attribute(link, "href")), text_of(link));
  }
}

/// Lists the encrypted members. Fonts are often obfuscated this way, so the list alone does not imply DRM.
std::set<std::string> encrypted_members(ZipArchive& zip) {
  std::set<std::string> names;
  const auto encryption = zip.read_optional_xml("META-INF/encryption.xml");
  for (const XmlNode reference : descendants(encryption, "CipherReference"))
    names.insert(zip.resolve("", attribute(reference, "URI")));
  return names;
}

}  // namespace

Document extract_epub(ZipArchive& zip, const workspace::Limits& limits) {
  const std::string package_name =
      zip.resolve("", attribute(descendant(zip.read_xml("META-INF/container.xml"), "rootfile"), "full-path"));
  const auto package_xml = zip.read_xml(package_name);
  const XmlNode package = package_xml.document_element();

  std::map<std::string_view, std::string> files;
  Titles titles;
  StyleSheet styles;
  for (const XmlNode item : children(child(package, "manifest"), "item")) {
    const std::string name = zip.resolve(package_name, attribute(item, "href"));
    const std::string_view type = attribute(item, "media-type");
    if (has_word(attribute(item, "properties"), "nav") || contains(type, "dtbncx")) read_contents(zip, name, titles);
    if (type == "text/css" && zip.has(name)) styles.add(zip.read(name));
    if (!type.starts_with("image/")) files[attribute(item, "id")] = name;
  }

  DocumentWriter writer(limits);
  const std::set<std::string> encrypted = encrypted_members(zip);
  size_t missing = 0;
  for (const XmlNode chapter : children(child(package, "spine"), "itemref")) {
    const auto file = files.extract(attribute(chapter, "idref"));
    if (file.empty()) continue;
    if (encrypted.contains(file.mapped())) throw Unreadable(FileStatus::unconverted, "its text is encrypted (DRM)");
    if (zip.has(file.mapped())) {
      write_html_body(zip.read(file.mapped()), titles[file.mapped()], styles, writer);
    } else {
      ++missing;
    }
  }
  const XmlNode metadata = child(package, "metadata");
  std::vector<std::string> authors;
  for (const XmlNode creator : descendants(metadata, "creator")) authors.push_back(text_of(creator));
  writer.set_property("title", text_of(descendant(metadata, "title")));
  writer.set_property("authors", join(authors, ", "));
  writer.set_property("date", text_of(descendant(metadata, "date")));
  Document document = writer.finish();
  if (missing > 0) document.note = str_cat("the archive lacks ", missing, " of its chapters");
  return document;
}

}  // namespace silica::extract
