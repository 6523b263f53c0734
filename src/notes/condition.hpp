#pragma once

#include <optional>
#include <string>

#include "notes/date.hpp"

namespace silica::notes {

/// A test of a front matter property, such as `year >= 2000`.
class Condition {
 public:
  /// Throws `bad_argument`.
  explicit Condition(std::string_view text);

  const std::string& key() const { return key_; }
  /// For `!=`, a note passes if none of its values is accepted. Otherwise it passes if any is.
  bool is_negated() const { return operator_ == "!="; }
  /// Every accepted value begins with this.
  std::string_view value_prefix() const;
  /// `value` is a `value_key`. Each property also has the empty value, which only a bare key accepts.
  bool accepts(std::string_view value) const;

 private:
  std::partial_ordering order_of(std::string_view value) const;

  std::string key_;
  std::string operator_;
  std::string value_;
  std::optional<double> number_;
  std::optional<Date> date_;
};

}  // namespace silica::notes
