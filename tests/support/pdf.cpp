#include "support/pdf.hpp"

#include <iomanip>
#include <sstream>

namespace silica::test {
namespace {

std::string content_stream(const PdfPage& page) {
  std::ostringstream drawing;
  for (const PdfLine& line : page) {
    if (line.is_drawn) {
      for (std::size_t i = 0; i < line.text.size(); ++i) drawing << line.x + 8 * i << ' ' << line.y << " 3 10 re f\n";
      continue;
    }
    drawing << "BT /F1 10 Tf " << line.x << ' ' << line.y << " Td (";
    for (const char byte : line.text) drawing << (byte == '(' || byte == ')' || byte == '\\' ? "\\" : "") << byte;
    drawing << ") Tj ET\n";
  }
  return pdf_stream(drawing.str());
}

// Objects are numbered from 1, and the first is the catalogue.
std::string assemble(const Strings& objects) {
  std::ostringstream file;
  std::ostringstream offsets;
  file << "%PDF-1.4\n";
  for (std::size_t i = 0; i < objects.size(); ++i) {
    offsets << std::setw(10) << std::setfill('0') << file.tellp() << " 00000 n \n";
    file << i + 1 << " 0 obj\n" << objects[i] << "\nendobj\n";
  }
  const std::streamoff table = file.tellp();
  file << "xref\n0 " << objects.size() + 1 << "\n0000000000 65535 f \n" << offsets.str();
  file << "trailer\n<< /Size " << objects.size() + 1 << " /Root 1 0 R >>\nstartxref\n" << table << "\n%%EOF\n";
  return file.str();
}

}  // namespace

PdfPage pdf_column(const Strings& lines, int x) {
  PdfPage page;
  for (const std::string& line : lines) page.push_back({x, 720 - 12 * static_cast<int>(page.size()), line});
  return page;
}

std::string make_pdf(const std::vector<PdfPage>& pages, const Strings& bookmarks) {
  Strings objects{"<< /Type /Catalog /Pages 2 0 R >>", "",
                  "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica"
                  " /Encoding << /BaseEncoding /WinAnsiEncoding /Differences [1 /fi] >> >>"};
  std::string kids;
  for (const PdfPage& page : pages) {
    objects.push_back(content_stream(page));
    objects.push_back(
        "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F1 3 0 R >> >> /Contents " +
        std::to_string(objects.size()) + " 0 R >>");
    kids += std::to_string(objects.size()) + " 0 R ";
  }
  objects[1] = "<< /Type /Pages /Kids [" + kids + "] /Count " + std::to_string(pages.size()) + " >>";
  if (!bookmarks.empty()) {
    const auto reference = [&](std::size_t ahead) { return std::to_string(objects.size() + ahead) + " 0 R"; };
    objects[0] = "<< /Type /Catalog /Pages 2 0 R /Outlines " + reference(1) + " >>";
    objects.push_back("<< /First " + reference(2) + " /Last " + reference(1 + bookmarks.size()) + " >>");
    for (const std::string& title : bookmarks) {
      objects.push_back("<< /Title (" + title + ") /Dest [5 0 R /Fit]" +
                        (&title == &bookmarks.back() ? "" : " /Next " + reference(2)) + " >>");
    }
  }
  return assemble(objects);
}

std::string make_raw_pdf(const RawPdf& pdf) {
  Strings objects = Strings{"<< /Type /Catalog /Pages 2 0 R " + pdf.catalogue_entries + " >>", ""} + pdf.objects;
  const std::string fonts =
      "/R << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> "
      "/B << /Type /Font /Subtype /Type1 /BaseFont /Helvetica-Bold >> /X << /Type /Font " +
      pdf.font + " >>";
  std::string kids;
  for (const std::string& page : pdf.pages) {
    objects.push_back(pdf_stream(page));
    objects.push_back("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << " + fonts +
                      " >> >> /Contents " + std::to_string(objects.size()) + " 0 R " + pdf.page_entries + " >>");
    kids += std::to_string(objects.size()) + " 0 R ";
  }
  objects[1] = "<< /Type /Pages /Kids [" + kids + "] /Count " + std::to_string(pdf.pages.size()) + " >>";
  return assemble(objects);
}

std::string pdf_stream(const std::string& content) {
  return "<< /Length " + std::to_string(content.size()) + " >>\nstream\n" + content + "\nendstream";
}

std::string pdf_text(int x, int y, const std::string& text, const std::string& font) {
  return "BT " + font + " Tf " + std::to_string(x) + ' ' + std::to_string(y) + " Td (" + text + ") Tj ET\n";
}

std::string pdf_rule(int x, int y, int to_x, int to_y) {
  return std::to_string(x) + ' ' + std::to_string(y) + " m " + std::to_string(to_x) + ' ' + std::to_string(to_y) +
         " l S\n";
}

std::string simple_pdf(const Strings& pages) {
  std::vector<PdfPage> laid_out;
  for (const std::string& text : pages) laid_out.push_back(pdf_column(split(text)));
  return make_pdf(laid_out);
}

}  // namespace silica::test
