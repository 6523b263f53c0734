#include "apps/cli/run.hpp"
#include "extract/isolated.hpp"
#include "platform/environment.hpp"
#include "platform/stream.hpp"
#include "util/log.hpp"

int main(int argc, char** argv) try {
  silica::prepare_standard_streams();
  silica::opt_out_of_telemetry();
  if (const auto code = silica::extract::run_extraction_child({argv, static_cast<size_t>(argc)})) return *code;
  return silica::cli::run(argc, argv);
} catch (const std::exception& error) {
  silica::log_warning(error.what());
  return 1;
}
