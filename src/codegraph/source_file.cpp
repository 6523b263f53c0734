#include "codegraph/source_file.hpp"

#include <algorithm>
#include <utility>

#include "codegraph/import_resolver.hpp"

namespace silica::codegraph {

SourceFile::SourceFile(std::string path, const StructureView& stored, std::optional<index::FileRef> ref)
    : path_(std::move(path)), stored_(stored), ref_(ref), language_(code::language_named(stored.language)) {}

const std::vector<Section>& SourceFile::symbols() const {
  if (ByteReader reader = stored_.sections; !symbols_) symbols_ = take_sections(reader);
  return *symbols_;
}

const std::vector<EdgeView>& SourceFile::edges() const {
  if (ByteReader reader = stored_.edges; !edges_) edges_ = take_edges(reader);
  return *edges_;
}

bool SourceFile::is_top(const Section& symbol) const {
  for (uint32_t above = symbol.parent; above != k_no_section; above = symbols()[above].parent) {
    if (symbols()[above].kind != SectionKind::module) return false;
  }
  return symbol.kind != SectionKind::method || language_ == nullptr ||
         resolver_for(*this).rules().methods_are_top_level;
}

const Section* SourceFile::find_top(std::string_view name) const {
  // Most files get one or two look-ups, for which a scan is cheaper than building a hash table.
  constexpr size_t k_lookups_without_table = 8;
  const auto counts = [&](const Section& symbol) { return symbol.kind != SectionKind::impl && is_top(symbol); };
  if (++lookups_ <= k_lookups_without_table) {
    const auto found = std::ranges::find_if(symbols(), [&](const Section& symbol) {
      return symbol.title.ends_with(name) && symbol.name() == name && counts(symbol);
    });
    return found == symbols().end() ? nullptr : &*found;
  }
  if (lookups_ == k_lookups_without_table + 1) {
    for (const Section& symbol : symbols()) {
      if (counts(symbol)) tops_.emplace(symbol.name(), &symbol);
    }
  }
  const auto found = tops_.find(name);
  return found == tops_.end() ? nullptr : found->second;
}

const Section* SourceFile::symbol_at(uint32_t line, bool (*test)(SectionKind)) const {
  const auto after = std::ranges::upper_bound(symbols(), line, {}, &Section::line);
  for (auto at = static_cast<uint32_t>(after - symbols().begin()) - 1; at != k_no_section; at = symbols()[at].parent) {
    if (symbols()[at].end_line >= line && test(symbols()[at].kind)) return &symbols()[at];
  }
  return nullptr;
}

}  // namespace silica::codegraph
