#pragma once

#include <map>
#include <set>

#include "codegraph/references/references.hpp"
#include "silica/code_pack.hpp"

namespace silica::codegraph {

/// Gathers the tests that reach some changed code, by following its callers outwards.
class ReachingTests {
 public:
  ReachingTests(References& references, std::stop_token stop) : references_(references), stop_(std::move(stop)) {}

  /// Returns whether the symbol is a test or a part of one, and records that test if so.
  bool take_if_test(Symbol symbol);
  /// Follows the uses of something that changed for one more call.
  void add_uses(const std::vector<Use>& uses);
  /// Goes on until some test is reached. Returns how many calls away that is, or 0 if there is none nearby.
  int look_further();
  /// Returns the tests in the order of path and line.
  std::vector<Place> places() const;

 private:
  /// Records the uses that lie in tests, and returns the others.
  std::vector<Use> take_tests(const std::vector<Use>& uses);
  /// Returns the uses of the functions and variables that hold these uses.
  std::vector<Use> next_uses(const std::vector<Use>& uses);
  bool take_if_in_block(const Use& use);
  bool is_test(const SourceFile& file, const Section& function);

  References& references_;
  std::stop_token stop_;
  std::set<std::pair<Symbol, std::string>> followed_;  ///< A variable has its name beside its holder.
  std::vector<Use> frontier_;
  std::map<std::pair<std::string, std::string>, uint32_t> tests_;
};

}  // namespace silica::codegraph
