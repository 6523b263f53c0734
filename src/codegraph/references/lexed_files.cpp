#include "codegraph/references/lexed_files.hpp"

#include "util/limits.hpp"
#include "util/threads.hpp"

namespace silica::codegraph {

namespace {

bool holds_word(std::string_view text, std::string_view word) {
  for (size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || !is_word_char(text[at - 1])) && (end == text.size() || !is_word_char(text[end]))) return true;
  }
  return false;
}

}  // namespace

std::optional<std::string> LexedFiles::text_of(const SourceFile& source) const {
  if (source.language() == nullptr) return std::nullopt;
  return &source == overlay_.first ? std::optional(std::string(overlay_.second)) : files_.text_of(source);
}

Unit* LexedFiles::of(const SourceFile& source) {
  const auto [entry, is_new] = units_.try_emplace(&source);
  if (auto text = is_new ? text_of(source) : std::nullopt) {
    bytes_ += text->size();
    entry->second = std::make_unique<Unit>(source, *std::move(text));
  }
  return entry->second.get();
}

std::vector<Unit*> LexedFiles::with_name(std::span<const SourceFile* const> sources, std::string_view name) {
  // Tokens take several times the room of their text, and a common name is in most files.
  constexpr size_t k_most_bytes = 24 * k_mebibyte;
  if (bytes_ > k_most_bytes) {
    units_.clear();
    bytes_ = 0;
  }
  std::vector<std::unique_ptr<Unit>> made(sources.size());
  for_each_index(sources.size(), std::min<size_t>(core_count(), sources.size() / 2), [&](size_t i) {
    auto text = units_.contains(sources[i]) ? std::nullopt : text_of(*sources[i]);
    if (!text || !holds_word(*text, name)) return;
    made[i] = std::make_unique<Unit>(*sources[i], *std::move(text));
    made[i]->file.occurrences(name);
  });
  std::vector<Unit*> units;
  for (size_t i = 0; i < sources.size(); ++i) {
    if (made[i]) {
      bytes_ += made[i]->file.text().size();
      units_[sources[i]] = std::move(made[i]);
    }
    if (const auto found = units_.find(sources[i]); found != units_.end() && found->second)
      units.push_back(found->second.get());
  }
  return units;
}

}  // namespace silica::codegraph
