#pragma once

#include <random>

namespace silica::test {

/// Seeded choices that are the same with every standard library, which the standard distributions are not.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  /// Both ends are included.
  int between(int low, int high) { return low + static_cast<int>(engine_() % static_cast<unsigned>(high - low + 1)); }
  bool one_in(int chances) { return between(1, chances) == 1; }

  template <class Items>
  typename Items::value_type pick(const Items& items) {
    return items[engine_() % items.size()];
  }

 private:
  std::mt19937 engine_;
};

}  // namespace silica::test
