#include "extract/sidecar.hpp"

#include <unordered_set>

#include "analysis/decode.hpp"
#include "analysis/tokenizer.hpp"
#include "extract/markup/front_matter.hpp"
#include "extract/unreadable.hpp"
#include "platform/file.hpp"
#include "util/bytes.hpp"
#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/log.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

struct SidecarHeader {
  std::string source_name;
  std::string sha256;
};

/// Reads the source's name and hash from a note's front matter. Returns nothing if the note cannot be read.
std::optional<SidecarHeader> header_of(const std::string& root, const std::string& note) {
  constexpr size_t k_head = 32768;
  try {
    auto values = front_matter_values(analysis::decode_text(InputFile(root, note).read(0, k_head)));
    // The path is absolute and may come from another machine, so only its file name is used.
    const std::string& source = values["source_file"];
    return SidecarHeader{source.substr(source.find_last_of(source.starts_with('/') ? "/" : "/\\") + 1),
                         ascii_lower(values["source_sha256"])};
  } catch (const SystemError&) {
    return std::nullopt;
  }
}

bool is_regular(const std::string& root, const std::string& path) {
  const auto info = file_info(join_path(root, path));
  return info && info->type == FileType::regular;
}

/// Returns the source that the header names, if it exists beside the note and the note is named like its sidecar.
std::optional<std::string> named_sibling(const std::string& root, const std::string& note,
                                         const SidecarHeader& header) {
  std::string path = join_path(parent_path(note), header.source_name);
  if (path == note || !contains(sidecar_paths(path), note) || !is_regular(root, path)) return std::nullopt;
  return path;
}

/// Caches a large file's hash along with its FileStat. Hashing a recording can take seconds, and every hit in its
/// transcript needs the hash.
std::string cached_sha256(const Loader& loader, const std::string& path, Caching caching) {
  const InputFile file = loader.open(path);
  if (file.file_stat().size < k_mebibyte) return sha256(file);
  const std::string folder = join_path(loader.workspace().state_folder, "digests");
  const std::string entry = join_path(folder, hex(hash_bytes(path)));
  const std::string_view file_stat = bytes_of(file.file_stat());
  constexpr size_t k_digits = 64;
  if (const auto stored = read_small_file(entry); stored && stored->starts_with(file_stat)) {
    std::string digest = stored->substr(file_stat.size(), k_digits);
    if (*stored == append_checksum(str_cat(file_stat, digest))) return digest;
  }
  const bool is_settled = !file.file_stat().is_racy_at(wall_clock_ns());
  std::string digest = sha256(file);
  if (caching == Caching::off || !is_settled) return digest;
  try {
    loader.storage().make_folders(folder, k_private_folder);
    write_file(loader.storage(), entry, append_checksum(str_cat(file_stat, digest)), AtomicFile::Commit::cache);
  } catch (const SystemError& error) {
    log_warning(str_cat("a file's hash is not cached: ", error.what()));
  }
  return digest;
}

std::unordered_set<std::string> distinct_words(std::string_view text) {
  std::unordered_set<std::string> words;
  analysis::Tokenizer tokenizer(text);
  for (analysis::Token token; tokenizer.next(token);) {
    // Skip CJK unigrams, which any two texts share, and rely on the bigrams.
    if (token.kind != analysis::TokenKind::compound && token.kind != analysis::TokenKind::unigram)
      words.emplace(token.folded);
  }
  return words;
}

/// A conversion has nearly all of a document's distinct words, and a summary far fewer than two thirds.
bool holds_most_words(std::string_view note, std::string_view document) {
  const auto held = distinct_words(note);
  const auto wanted = distinct_words(document);
  const auto shared = std::ranges::count_if(wanted, [&](const std::string& word) { return held.contains(word); });
  return 3 * shared >= 2 * std::ssize(wanted);
}

bool has_own_text(const Loader& loader, const std::string& document, const std::stop_token& stop) {
  if (format_of(document).category != FormatCategory::document) return false;
  try {
    uint64_t content_hash = 0;
    loader.load(document, loader.open(document), content_hash, stop);
    return true;
  } catch (const Unreadable&) {
    return false;
  }
}

}  // namespace

std::string_view without_leading_blank_lines(std::string_view text) {
  return text.substr(text.rfind('\n', text.size() - trim_left(text).size()) + 1);
}

bool has_edited_body(std::string_view note) {
  const std::string recorded = front_matter_values(note)["text_sha256"];
  return !recorded.empty() &&
         recorded != sha256(without_leading_blank_lines(note.substr(front_matter_block(note).size())));
}

std::array<std::string, 2> sidecar_paths(std::string_view document) {
  return {str_cat(without_extension(document), ".md"), str_cat(document, ".md")};
}

std::optional<std::string> find_sidecar(const std::string& root, const std::string& document) {
  const auto [by_stem, by_name] = sidecar_paths(document);
  if (const auto header = header_of(root, by_name); header && named_sibling(root, by_name, *header) == document)
    return by_name;
  const auto header = by_stem != document ? header_of(root, by_stem) : std::nullopt;
  if (!header) return std::nullopt;
  const auto named = named_sibling(root, by_stem, *header);
  // A PDF may claim the note of a renamed PDF, but not that of another format, such as a deleted `.docx`.
  const bool may_be_pdfs = !named && (header->source_name.empty() || extension_of(header->source_name) == "pdf");
  return named == document || (may_be_pdfs && extension_of(document) == "pdf") ? std::optional(by_stem) : std::nullopt;
}

std::optional<std::string> named_source(const std::string& root, const std::string& note) {
  const auto header = note.ends_with(".md") ? header_of(root, note) : std::nullopt;
  if (!header) return std::nullopt;
  if (auto source = named_sibling(root, note, *header)) return source;
  for (const char* extension : {".pdf", ".PDF"}) {
    std::string pdf = str_cat(without_extension(note), extension);
    if (is_regular(root, pdf) && find_sidecar(root, pdf) == note) return pdf;
  }
  if (header->source_name.empty()) return std::nullopt;
  return join_path(parent_path(note), header->source_name);
}

SourceState recorded_state(const Loader& loader, const std::string& document, const std::string& note,
                           Caching caching) {
  const auto header = header_of(loader.workspace().root, note);
  if (!header || header->sha256.empty() || !contains(sidecar_paths(document), note)) return SourceState::unverifiable;
  try {
    return cached_sha256(loader, document, caching) == header->sha256 ? SourceState::current : SourceState::stale;
  } catch (const SystemError&) {
    return SourceState::unverifiable;
  }
}

std::optional<SourceState> sidecar_state(const Loader& loader, const std::string& document, const std::string& note,
                                         const std::stop_token& stop) {
  const SourceState state = recorded_state(loader, document, note);
  if (state == SourceState::stale || format_of(document).category != FormatCategory::document ||
      !contains(sidecar_paths(document), note))
    return state;
  try {
    const std::string text = analysis::decode_text(loader.open(note).read_all());
    if (state == SourceState::current && !has_edited_body(text)) return state;
    uint64_t content_hash = 0;
    const Document original = loader.load(document, loader.open(document), content_hash, stop);
    return holds_most_words(text, original.text) ? std::optional(state) : std::nullopt;
  } catch (const Unreadable& rejection) {
    // A scan has no text to compare. A PDF that fails must be listed as failed rather than hidden by a note.
    return state == SourceState::current || rejection.status() == FileStatus::unconverted ? std::optional(state)
                                                                                          : std::nullopt;
  } catch (const SystemError& error) {
    return error.is_not_found() ? std::optional(state) : std::nullopt;
  }
}

std::string path_served_for(const Loader& loader, const std::string& document, const std::stop_token& stop) {
  const auto note = find_sidecar(loader.workspace().root, document);
  const auto state = note ? sidecar_state(loader, document, *note, stop) : std::nullopt;
  return !state || (state == SourceState::stale && has_own_text(loader, document, stop)) ? document : *note;
}

std::optional<Provenance> provenance_of(const Loader& loader, const std::string& note, const std::stop_token& stop) {
  auto source = named_source(loader.workspace().root, note);
  const auto state = source ? sidecar_state(loader, *source, note, stop) : std::nullopt;
  return state ? std::optional(Provenance{*std::move(source), *state}) : std::nullopt;
}

}  // namespace silica::extract
