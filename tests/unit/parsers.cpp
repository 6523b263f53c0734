// A quick part of the fuzzing: the seeds, seeded damage to them, and every input that once found a fault.

#include "fuzz/targets.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"
#include "support/locations.hpp"
#include "support/sandbox.hpp"

namespace silica::test {
namespace {

std::string damaged(std::string input, Dice& dice) {
  for (int changes = dice.between(1, 4); changes > 0 && !input.empty(); --changes) {
    const auto any_place = [&] { return dice.between(0, static_cast<int>(input.size()) - 1); };
    switch (dice.between(0, 2)) {
      case 0: input[any_place()] = static_cast<char>(dice.between(0, 255)); break;
      case 1: input.erase(any_place(), dice.between(1, 9)); break;
      default: input.insert(any_place(), input.substr(any_place(), dice.between(1, 30)));
    }
  }
  return input;
}

TEST_CASE("no parser breaks on damaged input") {
  for (const fuzz::Target& target : fuzz::targets()) {
    CAPTURE(target.name);
    Dice dice(1);
    const Strings seeds = target.seeds();
    for (const std::string& seed : seeds) CHECK_NOTHROW(target.parse(seed));
    for (int round = 0; round < 500; ++round) CHECK_NOTHROW(target.run(damaged(dice.pick(seeds), dice)));
    const fs::path parsed = checkout() / "tests/fuzz/findings" / target.name;
    for (const std::string& name : files_under(parsed)) CHECK_NOTHROW(target.run(read_file(parsed / name)));
  }
}

}  // namespace
}  // namespace silica::test
