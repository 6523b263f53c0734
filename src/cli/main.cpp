#include "cli/run.hpp"
#include "silica/vault.hpp"

int main(int argc, char** argv) {
  if (const auto code = silica::run_if_child(argc, argv)) return *code;
  return silica::cli::run(argc, argv);
}
