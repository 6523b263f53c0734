#include "extract/readers.hpp"

#include "analysis/decode.hpp"
#include "extract/container/compound_file.hpp"
#include "extract/markup/ebooks.hpp"
#include "extract/markup/html.hpp"
#include "extract/markup/notebook.hpp"
#include "extract/office/odf.hpp"
#include "extract/office/ooxml.hpp"
#include "extract/office/rtf.hpp"
#include "extract/office/xls.hpp"
#include "extract/pdf/pdf.hpp"
#include "extract/unreadable.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

constexpr std::string_view k_zip_magic = "PK\x03\x04";
constexpr std::string_view k_rtf_magic = "{\\rtf";

Document from_zip(std::string_view bytes, const workspace::Limits& limits) {
  ZipArchive zip(bytes, limits);
  if (zip.has("_rels/.rels")) return extract_ooxml(zip, limits);
  if (zip.has("META-INF/container.xml")) return extract_epub(zip, limits);
  if (zip.has("content.xml") || zip.has("encrypted-package")) return extract_odf(zip, limits);
  throw Unreadable(FileStatus::failed, "a ZIP archive, but no document of a known kind");
}

Document from_compound_file(std::string_view bytes, const workspace::Limits& limits) {
  const CompoundFile file(bytes);
  if (file.has("encryptedpackage")) throw needs_password();
  for (const char* name : {"workbook", "book"}) {
    if (file.has(name)) return extract_xls(file.read(name), limits);
  }
  if (file.has("worddocument") || file.has("powerpoint document")) {
    throw Unreadable(FileStatus::unconverted, std::string(k_needs_libreoffice));
  }
  throw Unreadable(FileStatus::failed, "an OLE container, but no document of a known kind");
}

/// Programs export web pages and plain text under the names of Word and Excel files, which open them.
Document from_text(std::string_view bytes, std::string_view extension, const workspace::Limits& limits) {
  const std::string head =
      ascii_lower(trim_left(analysis::decode_text(std::string(bytes.substr(0, analysis::k_sniffed_bytes)))));
  if (head.starts_with(k_rtf_magic)) return extract_rtf(bytes, limits);
  if (head.starts_with('<')) {
    if (contains(head, "<fictionbook"))
      return extract_fb2(parse_xml(std::string(bytes), "it").document_element(), limits);
    if (contains(head, "<office:document"))
      return extract_flat_odf(parse_xml(std::string(bytes), "it").document_element(), limits);
    if (contains(head, "<html") || contains(head, "<table") || contains(head, "<!doctype html"))
      return extract_html(bytes, limits);
  }
  if (has_word("html htm xhtml", extension)) return extract_html(bytes, limits);
  if (head.starts_with('{')) return extract_notebook(bytes, limits);
  if (!has_word("doc xls rtf", extension)) throw damaged(str_cat("its content is not what .", extension, " promises"));
  if (head.starts_with('<')) return extract_html(bytes, limits);
  DocumentWriter writer(limits);
  writer.verbatim(analysis::decode_text(std::string(bytes)));
  return writer.finish();
}

}  // namespace

bool starts_like_document(std::string_view head) {
  return head.starts_with("%PDF-1.") || head.starts_with("%PDF-2.") || head.starts_with(k_rtf_magic) ||
         head.starts_with(CompoundFile::k_magic) ||
         (head.starts_with(k_zip_magic) && (contains(head, "[Content_Types].xml") || contains(head, "_rels/") ||
                                            contains(head, "mimetypeapplication/")));
}

bool starts_like_pdf(std::string_view head) {
  // Readers allow some junk before the header.
  head = head.substr(0, 1024);
  const size_t header = head.find("%PDF-");
  return header == 0 || (header != std::string_view::npos && !starts_like_document(head) &&
                         !contains(head.substr(0, header), "<") && !head.starts_with('{'));
}

Document extract_document(std::string_view bytes, std::string_view extension, const workspace::Limits& limits) {
  if (bytes.starts_with(k_zip_magic)) return from_zip(bytes, limits);
  if (bytes.starts_with(CompoundFile::k_magic)) return from_compound_file(bytes, limits);
  if (starts_like_pdf(bytes)) return extract_pdf(bytes);
  if (analysis::looks_binary(bytes) && !bytes.starts_with(k_rtf_magic))
    throw damaged("its content is of no known format");
  return from_text(bytes, extension, limits);
}

}  // namespace silica::extract
