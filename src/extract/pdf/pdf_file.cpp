#include "extract/pdf/pdf_file.hpp"

#include "extract/pdf/bundled_data.hpp"
#include "extract/unreadable.hpp"
#include "util/utf8.hpp"

namespace silica::extract {

std::unique_ptr<poppler::document> open_pdf(std::string_view bytes) {
  use_bundled_pdf_data();
  poppler::set_debug_error_function([](const std::string&, void*) {}, nullptr);
  std::unique_ptr<poppler::document> pdf(
      poppler::document::load_from_raw_data(bytes.data(), static_cast<int>(bytes.size())));
  if (!pdf) throw damaged("it cannot be opened as a PDF");
  if (pdf->is_locked()) throw needs_password();
  if (pdf->pages() < 1) throw damaged("it has no pages");
  return pdf;
}

std::string utf8_of(const poppler::ustring& text) {
  return utf16_to_utf8(std::u16string(text.begin(), text.end()));
}

}  // namespace silica::extract
