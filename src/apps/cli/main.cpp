#include "apps/cli/delayed_functions.hpp"
#include "apps/cli/run.hpp"
#include "extract/isolated.hpp"
#include "platform/dynamic_library.hpp"
#include "platform/process.hpp"
#include "util/log.hpp"

namespace {

void load_document_libraries() {
  std::optional<silica::DynamicLibrary> library;
  std::string_view loaded;
  for (const auto& [file, name, slot] : silica::cli::delayed_functions()) {
    if (std::exchange(loaded, file) != file) library = silica::DynamicLibrary({file}, "install it to read documents");
    *slot = library->find(name);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  silica::opt_out_of_telemetry();
  if (const auto code =
          silica::extract::run_extraction_child({argv, static_cast<size_t>(argc)}, load_document_libraries))
    return *code;
  return silica::cli::run(argc, argv);
} catch (const std::exception& error) {
  silica::log_warning(error.what());
  return 1;
}
