#include "apps/cli/run.hpp"
#include "platform/stream.hpp"
#include "silica/vault.hpp"
#include "util/log.hpp"

int main(int argc, char** argv) try {
  silica::prepare_standard_streams();
  if (const auto code = silica::run_if_child(argc, argv)) return *code;
  return silica::cli::run(argc, argv);
} catch (const std::exception& error) {
  silica::log_warning(error.what());
  return 1;
}
