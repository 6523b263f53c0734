// libFuzzer's way in. scripts/fuzz sets FUZZ_TARGET, and FUZZ_CORPUS to the folder that the seeds are put in.

#include <cstdlib>
#include <fstream>

#include "fuzz/targets.hpp"
#include "util/strings.hpp"

namespace {

const silica::fuzz::Target* target = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* const name = std::getenv("FUZZ_TARGET");
  for (const auto& each : silica::fuzz::targets()) {
    if (name != nullptr && each.name == name) target = &each;
  }
  silica::fuzz::require(target != nullptr, "FUZZ_TARGET names no target");
  if (const char* folder = std::getenv("FUZZ_CORPUS")) {
    int number = 0;
    for (const std::string& seed : target->seeds()) std::ofstream(silica::str_cat(folder, "/seed-", ++number)) << seed;
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  target->run({data, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
