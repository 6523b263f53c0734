#include "util/log.hpp"

// Header-only, so that no library is loaded at start-up.
#define FMT_HEADER_ONLY
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace silica::inline util {

void log_warning(std::string_view message) noexcept {
  try {
    // Never destroyed: a background thread may log while the process exits.
    static spdlog::logger* const logger = [] {
      auto* made = new spdlog::logger("silica-core", std::make_shared<spdlog::sinks::stderr_sink_mt>());
      made->set_pattern("%n: %v");
      return made;
    }();
    logger->log(spdlog::level::warn, spdlog::string_view_t(message.data(), message.size()));
  } catch (...) {  // NOLINT(bugprone-empty-catch): there is nowhere left to report it
  }
}

}  // namespace silica::inline util
