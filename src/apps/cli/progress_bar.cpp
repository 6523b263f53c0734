#include "apps/cli/progress_bar.hpp"

#include <tuple>

#include "platform/file.hpp"
#include "platform/stream.hpp"
#include "util/limits.hpp"
#include "util/strings.hpp"

namespace silica::cli {
namespace {

constexpr std::string_view k_wipe_line = "\r\x1b[K";

}  // namespace

ProgressBar::~ProgressBar() {
  if (drawn_) std::ignore = standard_error().write(k_wipe_line);
}

void ProgressBar::show(const Progress& progress) {
  constexpr size_t k_width = 24;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_draw_ || (progress.files > 0 && progress.files_done == progress.files)) return;
  next_draw_ = now + std::chrono::milliseconds(100);
  drawn_ = true;
  const size_t percent = 100 * progress.bytes_done / std::max<uint64_t>(progress.bytes, 1);
  const size_t filled = percent * k_width / 100;
  const std::string count = progress.files > 0 ? str_cat(progress.files_done, '/', progress.files, " files")
                                               : str_cat(progress.bytes_done / k_mebibyte, " MiB");
  std::ignore = standard_error().write(str_cat(k_wipe_line, progress.activity, " [", std::string(filled, '#'),
                                               std::string(k_width - filled, '-'), "] ", percent, "%  ", count));
}

}  // namespace silica::cli
