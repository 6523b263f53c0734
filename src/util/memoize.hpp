#pragma once

#include <utility>

namespace silica::inline util {

/// Returns the table's entry for `key`, calling `make` to create it the first time.
template <class Table>
const Table::mapped_type& memoize(Table& table, typename Table::key_type key, const auto& make) {
  const auto found = table.find(key);
  return found != table.end() ? found->second : table.emplace(std::move(key), make()).first->second;
}

}  // namespace silica::inline util
