#pragma once

#include <chrono>

#include "silica/status.hpp"

namespace silica::cli {

/// A progress bar on one line of stderr, which must be a terminal. It is wiped at the end.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(const Progress& progress);

 private:
  bool drawn_ = false;
  std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace silica::cli
