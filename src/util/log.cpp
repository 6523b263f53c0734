#include "util/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace silica::inline util {

namespace {

spdlog::logger& logger() {
  // It is never destroyed, since a background thread may log while the process exits.
  static spdlog::logger* const shared = [] {
    auto* made = new spdlog::logger("silica-core", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made->set_pattern("%n: %v");
    return made;
  }();
  return *shared;
}

void log_at(spdlog::level::level_enum level, std::string_view message) noexcept {
  try {
    logger().log(level, spdlog::string_view_t(message.data(), message.size()));
  } catch (...) {  // NOLINT(bugprone-empty-catch): there is nowhere left to report it
  }
}

}  // namespace

void log_warning(std::string_view message) noexcept {
  log_at(spdlog::level::warn, message);
}

void log_debug(std::string_view message) noexcept {
  log_at(spdlog::level::debug, message);
}

void log_verbosely() {
  logger().set_level(spdlog::level::debug);
  logger().set_pattern("%n: %T.%e %l: %v");
}

}  // namespace silica::inline util
