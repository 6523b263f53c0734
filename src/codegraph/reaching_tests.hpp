#pragma once

#include <map>
#include <set>

#include "codegraph/references/references.hpp"
#include "silica/code_pack.hpp"

namespace silica::codegraph {

/// Gathers the tests that reach some changed symbols within two calls.
class ReachingTests {
 public:
  ReachingTests(References& references, std::stop_token stop) : references_(references), stop_(std::move(stop)) {}

  /// Returns the symbol's calls and mentions.
  std::vector<Use> add_changed(Symbol symbol);
  /// Returns the tests in the order of path and line.
  std::vector<Place> places() const;

 private:
  std::vector<Use> callers_of(Symbol symbol);
  /// Returns whether the place is in a test, and records it if so.
  bool take_test(const SourceFile& file, const Section* section, uint32_t line);
  bool is_test(const SourceFile& file, const Section& function);

  References& references_;
  std::stop_token stop_;
  std::set<Symbol> followed_;
  std::map<std::pair<std::string, std::string>, uint32_t> tests_;
};

}  // namespace silica::codegraph
