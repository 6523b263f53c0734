#pragma once

#include <string>
#include <vector>

#include "convert/programs.hpp"
#include "platform/file.hpp"
#include "workspace/config.hpp"
#include "workspace/settings.hpp"

namespace silica::convert {

/// Returns `SILICA_PDF_OCR_LANG`, or the default languages.
std::string ocr_languages(const workspace::Settings& settings);

/// Runs tesseract with those of the configured languages that are installed.
class Ocr {
 public:
  Ocr(const workspace::Settings& settings, const std::stop_token& stop);

  const std::string& version() const { return version_; }
  /// Returns the text of each page; a TIFF can have several.
  std::vector<std::string> read_image(const InputFile& file, const std::string& path) const;
  /// Runs OCR in parallel on each page that has little text. A page keeps its text unless OCR finds more.
  void fill_empty_pages(const InputFile& pdf, const workspace::Limits& limits, std::vector<std::string>& pages) const;

 private:
  std::string recognise(const std::string& image) const;

  Program program_;
  std::string version_;
  std::string languages_;
  bool detects_orientation_ = false;
};

}  // namespace silica::convert
