#include "indexer/segment_builder.hpp"

#include <algorithm>
#include <unordered_set>

#include "analysis/tokenizer.hpp"
#include "analysis/unicode.hpp"
#include "extract/format.hpp"
#include "extract/markup/properties.hpp"
#include "index/segment.hpp"
#include "index/term_key.hpp"
#include "indexer/file_role.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::indexer {
namespace {

bool continues_word(char32_t character) {
  return analysis::is_word_character(character) && analysis::classify(character) != analysis::CharacterClass::cjk;
}

/// A very long line may be cut in the middle of a word.
bool keeps_words_whole(std::string_view text, const std::vector<index::Chunk>& chunks) {
  const auto may_be_in_word = [](char c) { return is_word_char(c) || !is_ascii(c); };
  uint32_t covered = 0;
  for (const index::Chunk& chunk : chunks) {
    const size_t from = std::min(covered, chunk.range.begin);
    if (std::ranges::any_of(text.substr(from, chunk.range.begin - from), may_be_in_word)) return false;
    size_t after = from;
    if (from > 0 && continues_word(previous_character(text, from)) && continues_word(next_character(text, after)))
      return false;
    covered = chunk.range.end;
  }
  return std::ranges::none_of(text.substr(covered), may_be_in_word);
}

}  // namespace

void SegmentBuilder::add(const std::string& path, index::FileRecord record, const Document& document) {
  const std::vector<index::Chunk> chunks = cut_chunks(document);
  record.version = version_of(document.text);
  record.kind = document.is_code ? index::ContentKind::code : index::ContentKind::prose;
  record.role = role_of(path, document);
  analyzer_ = analysis::Analyzer::for_document(document.text, document.is_code);
  record.language = analyzer_.language();

  File file{record, path, index::encode_stored_fields(chunks, document)};
  file.chunks.reserve(chunks.size());
  std::vector<bool> begun(document.sections.size());
  for (const index::Chunk& chunk : chunks) {
    index::ChunkRecord counted;
    if (file.chunks.empty()) {
      count_words(without_extension(path), index::k_path);
      count_lookups(document);
      if (extract::is_markdown(path)) count_tags_and_properties(document);
      count_symbols_without_chunks(document, chunks);
      has_cut_ = false;
      has_omitted_ = !keeps_words_whole(document.text, chunks);
    }
    if (chunk.section != k_no_section) {
      const size_t words = count_titles(document, chunk.section, !begun[chunk.section]);
      counted.name_length = static_cast<uint8_t>(std::min<size_t>(words, UINT8_MAX));
      counted.kind = document.sections[chunk.section].kind;
      begun[chunk.section] = true;
    }
    counted.length = static_cast<uint16_t>(std::min<size_t>(count_text(document, chunk.range), UINT16_MAX));
    if (has_omitted_ && &chunk == &chunks.back())
      terms_.count(index::lookup_word(index::Lookup::omitted, ""), analysis::Analyzer(), index::k_body);
    if (has_cut_ && &chunk == &chunks.back())
      terms_.count(index::lookup_word(index::Lookup::cut, ""), analysis::Analyzer(), index::k_body);
    terms_.end_chunk(chunk_count_++);
    file.record.length += counted.length;
    file.chunks.push_back(counted);
  }
  files_memory_ += sizeof file + path.size() + file.stored_fields.size() + chunks.size() * sizeof(index::ChunkRecord);
  files_.push_back(std::move(file));
}

void SegmentBuilder::count_lookups(const Document& document) {
  if (!document.is_code) return;
  if (!document.package.empty())
    terms_.count(index::lookup_word(index::Lookup::package, document.package), analyzer_, index::k_body);
  std::unordered_set<std::string_view> names;
  for (const Edge& edge : document.edges) {
    if (edge.kind != EdgeKind::import) {
      names.insert(edge.target);
      continue;
    }
    names.insert(edge.member);
    // Which of `a.b.c` or `a/b.c` is the module depends on the language and on the other files.
    std::string_view rest = edge.target;
    for (int taken = 0; taken < 3 && !rest.empty(); ++taken) {
      const size_t separator = rest.find_last_of("./<>");
      names.insert(rest.substr(separator + 1));
      rest = rest.substr(0, separator == std::string_view::npos ? 0 : separator);
    }
  }
  for (const std::string_view name : names) {
    if (!name.empty()) terms_.count(index::lookup_word(index::Lookup::mention, name), analyzer_, index::k_body);
  }
}

void SegmentBuilder::count_tags_and_properties(const Document& note) {
  const auto list_under = [&](const std::string& word) { terms_.count(word, analysis::Analyzer(), index::k_body); };
  list_under(index::lookup_word(index::Lookup::note, ""));
  if (contains(note.note, extract::k_unparsed_front_matter))
    list_under(index::lookup_word(index::Lookup::note, index::k_unparsed_note));
  for (const Edge& edge : note.edges) {
    if (edge.kind == EdgeKind::property) list_under(index::property_word(edge.target, edge.member));
    if (edge.kind != EdgeKind::tag) continue;
    for (size_t slash = edge.target.find('/', 1); slash != std::string::npos; slash = edge.target.find('/', slash + 1))
      list_under(index::lookup_word(index::Lookup::tag, std::string_view(edge.target).substr(0, slash)));
    list_under(index::lookup_word(index::Lookup::tag, edge.target));
  }
}

void SegmentBuilder::count_symbols_without_chunks(const Document& document, const std::vector<index::Chunk>& chunks) {
  if (!document.is_code) return;
  std::vector<bool> has_chunk(document.sections.size());
  for (const index::Chunk& chunk : chunks) {
    if (chunk.section != k_no_section) has_chunk[chunk.section] = true;
  }
  for (size_t i = 0; i < has_chunk.size(); ++i) {
    if (!has_chunk[i])
      terms_.count(index::lookup_word(index::Lookup::symbol, document.sections[i].name()), analyzer_, index::k_body);
  }
}

size_t SegmentBuilder::count_words(std::string_view text, index::Field field) {
  size_t words = 0;
  analysis::Tokenizer tokenizer(text);
  for (analysis::Token token; tokenizer.next(token);) {
    terms_.count(token.folded, analyzer_, field);
    words += token.has_position() ? 1 : 0;
  }
  return words;
}

size_t SegmentBuilder::count_text(const Document& document, Range range) {
  auto comment = std::ranges::upper_bound(document.comments, range.begin, {}, &Range::end);
  size_t words = 0;
  analysis::Tokenizer tokenizer(document.text, range);
  for (analysis::Token token; tokenizer.next(token);) {
    while (comment != document.comments.end() && comment->end <= token.range.begin) ++comment;
    const bool in_comment = comment != document.comments.end() && comment->contains(token.range.begin);
    terms_.count(token.folded, analyzer_, in_comment ? index::k_comment : index::k_body);
    words += token.has_position() ? 1 : 0;
  }
  has_omitted_ |= tokenizer.has_omitted();
  has_cut_ |= tokenizer.has_cut();
  return words;
}

size_t SegmentBuilder::count_titles(const Document& document, uint32_t section, bool is_first_chunk) {
  const Section& own = document.sections[section];
  const std::string_view name = own.name();
  if (is_symbol(own.kind)) {
    count_words(std::string_view(own.title).substr(0, own.title.size() - name.size()), index::k_scope);
  } else {
    for (uint32_t above = own.parent; above != k_no_section; above = document.sections[above].parent) {
      count_words(document.sections[above].title, index::k_scope);
    }
  }
  if (own.kind == SectionKind::page || own.kind == SectionKind::cell) return 0;  // Their titles are only numbers.
  const size_t words = count_words(name, is_first_chunk ? index::k_name : index::k_scope);
  return is_first_chunk ? words : 0;
}

void SegmentBuilder::write(uint64_t id, const index::ByteSink& sink) const {
  index::SegmentWriter writer(id, sink);
  terms_.write(writer);
  for (const File& file : files_) writer.add_file(file.record, file.path, file.stored_fields, file.chunks);
  writer.finish();
}

}  // namespace silica::indexer
