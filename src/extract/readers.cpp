#include "extract/readers.hpp"

#include <optional>

#include "analysis/decode.hpp"
#include "extract/container/compound_file.hpp"
#include "extract/mail/mail.hpp"
#include "extract/markup/canvas.hpp"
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

/// The outer form of a file. It decides which readers are tried.
enum class Container : uint8_t { zip, ole, pdf, mime, text };

/// A file whose container has been identified and opened.
struct ReaderInput {
  std::string_view bytes;
  std::string_view extension;
  const workspace::Limits& limits;
  Container container = Container::text;
  std::optional<ZipArchive> zip;    ///< Set for Container::zip.
  std::optional<CompoundFile> ole;  ///< Set for Container::ole.
  std::string head;                 ///< For Container::text: the start, decoded, trimmed and in lower case.

  bool has_markup(std::string_view tag) const { return head.starts_with('<') && contains(head, tag); }
  pugi::xml_document xml() const { return parse_xml(std::string(bytes), "it"); }
  /// Programs export web pages and plain text with these extensions, because Word and Excel open them anyway.
  bool has_office_extension() const { return has_word("doc xls rtf", extension); }
};

struct FormatReader {
  Container container;
  bool (*matches)(const ReaderInput&);
  Document (*read)(ReaderInput&);
};

Document read_as_plain_text(ReaderInput& in) {
  DocumentWriter writer(in.limits);
  writer.verbatim(analysis::decode_text(std::string(in.bytes)));
  return writer.finish();
}

/// The first row that matches reads the file. To add a format, add a row here and its extensions in format.cpp.
constexpr FormatReader k_readers[] = {
    {Container::pdf, [](const ReaderInput&) { return true; }, [](ReaderInput& in) { return extract_pdf(in.bytes); }},

    {Container::zip, [](const ReaderInput& in) { return in.zip->has("_rels/.rels"); },
     [](ReaderInput& in) { return extract_ooxml(*in.zip, in.limits); }},
    {Container::zip, [](const ReaderInput& in) { return in.zip->has("META-INF/container.xml"); },
     [](ReaderInput& in) { return extract_epub(*in.zip, in.limits); }},
    {Container::zip,
     [](const ReaderInput& in) { return in.zip->has("content.xml") || in.zip->has("encrypted-package"); },
     [](ReaderInput& in) { return extract_odf(*in.zip, in.limits); }},

    {Container::ole, [](const ReaderInput& in) { return in.ole->has("encryptedpackage"); },
     [](ReaderInput&) -> Document { throw needs_password(); }},
    {Container::ole, [](const ReaderInput& in) { return in.ole->has("workbook"); },
     [](ReaderInput& in) { return extract_xls(in.ole->read("workbook"), in.limits); }},
    {Container::ole, [](const ReaderInput& in) { return in.ole->has("book"); },
     [](ReaderInput& in) { return extract_xls(in.ole->read("book"), in.limits); }},
    {Container::ole,
     [](const ReaderInput& in) { return in.ole->has("worddocument") || in.ole->has("powerpoint document"); },
     [](ReaderInput&) -> Document { throw needs_libreoffice(); }},

    {Container::mime, [](const ReaderInput&) { return true; },
     [](ReaderInput& in) { return extract_mail(in.bytes, in.limits); }},

    {Container::text, [](const ReaderInput& in) { return in.extension == "canvas"; },
     [](ReaderInput& in) { return extract_canvas(in.bytes, in.limits); }},
    {Container::text, [](const ReaderInput& in) { return in.head.starts_with(k_rtf_magic); },
     [](ReaderInput& in) { return extract_rtf(in.bytes, in.limits); }},
    {Container::text, [](const ReaderInput& in) { return in.has_markup("<fictionbook"); },
     [](ReaderInput& in) { return extract_fb2(in.xml().document_element(), in.limits); }},
    {Container::text, [](const ReaderInput& in) { return in.has_markup("<office:document"); },
     [](ReaderInput& in) { return extract_flat_odf(in.xml().document_element(), in.limits); }},
    {Container::text,
     [](const ReaderInput& in) {
       return in.has_markup("<html") || in.has_markup("<table") || in.has_markup("<!doctype html") ||
              has_word("html htm xhtml", in.extension) || (in.has_office_extension() && in.head.starts_with('<'));
     },
     [](ReaderInput& in) { return extract_html(in.bytes, in.limits); }},
    {Container::text, [](const ReaderInput& in) { return in.head.starts_with('{'); },
     [](ReaderInput& in) { return extract_notebook(in.bytes, in.limits); }},
    {Container::text,
     [](const ReaderInput& in) { return in.has_office_extension() || has_word("eml mbox", in.extension); },
     read_as_plain_text},
};

void open_container(ReaderInput& in) {
  if (in.bytes.starts_with(k_zip_magic)) {
    in.container = Container::zip;
    in.zip.emplace(in.bytes, in.limits);
  } else if (in.bytes.starts_with(CompoundFile::k_magic)) {
    in.container = Container::ole;
    in.ole.emplace(in.bytes);
  } else if (is_mime(in.bytes, in.extension)) {
    in.container = Container::mime;
  } else if (starts_like_pdf(in.bytes)) {
    in.container = Container::pdf;
  } else if (analysis::looks_binary(in.bytes) && !in.bytes.starts_with(k_rtf_magic)) {
    throw damaged("its content is of no known format");
  } else {
    in.head = ascii_lower(trim_left(analysis::decode_text(std::string(in.bytes.substr(0, analysis::k_sniffed_bytes)))));
  }
}

Unreadable no_reader_for(const ReaderInput& in) {
  if (in.zip) return {FileStatus::failed, "a ZIP archive, but no document of a known kind"};
  if (in.ole) return {FileStatus::failed, "an OLE container, but no document of a known kind"};
  return damaged(str_cat("its content is not what .", in.extension, " promises"));
}

}  // namespace

bool starts_like_document(std::string_view head) {
  return head.starts_with("%PDF-1.") || head.starts_with("%PDF-2.") || head.starts_with(k_rtf_magic) ||
         head.starts_with(CompoundFile::k_magic) ||
         (head.starts_with(k_zip_magic) && (contains(head, "[Content_Types].xml") || contains(head, "_rels/") ||
                                            contains(head, "mimetypeapplication/")));
}

bool starts_like_pdf(std::string_view head) {
  // PDF viewers accept some junk before the header.
  head = head.substr(0, 1024);
  const size_t header = head.find("%PDF-");
  return header == 0 || (header != std::string_view::npos && !starts_like_document(head) &&
                         !contains(head.substr(0, header), "<") && !head.starts_with('{'));
}

Document extract_document(std::string_view bytes, std::string_view extension, const workspace::Limits& limits) {
  ReaderInput input{.bytes = bytes, .extension = extension, .limits = limits};
  open_container(input);
  for (const FormatReader& reader : k_readers) {
    if (reader.container == input.container && reader.matches(input)) return reader.read(input);
  }
  throw no_reader_for(input);
}

}  // namespace silica::extract
