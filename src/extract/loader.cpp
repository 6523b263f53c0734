#include "extract/loader.hpp"

#include "analysis/decode.hpp"
#include "code/source.hpp"
#include "extract/isolated.hpp"
#include "extract/markup/html_source.hpp"
#include "extract/readers.hpp"
#include "extract/unreadable.hpp"
#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "util/threads.hpp"
#include "workspace/redaction.hpp"
#include "workspace/secrets.hpp"

namespace silica::extract {
namespace {

void analyse_code(const std::string& path, const workspace::Limits& limits, Document& document,
                  const std::stop_token& stop) {
  document.is_code = true;
  const code::Language* language = code::language_of(path, document.text);
  if (language == nullptr) return;
  if (document.text.size() > limits.parse_mib * k_mebibyte) {
    document.note =
        workspace::over_limit("indexed as windows, without symbols: larger than", limits.parse_mib, "parse_mib");
  } else if (code::is_minified(document.text)) {
    document.note = "indexed as windows, without symbols: minified";
  } else {
    code::parse_source(*language, document, stop);
    if (stop.stop_requested()) throw Stopped();
  }
}

bool holds_html_source(const std::string& path, const InputFile& file) {
  constexpr uint64_t k_largest = k_mebibyte;
  if (!has_word("html htm xhtml", extension_of(path)) || file.file_stat().size > k_largest) return false;
  std::string bytes = file.read_all();
  if (starts_like_document(bytes.substr(0, k_document_head)) || analysis::looks_binary(bytes)) return false;
  const std::string text = analysis::decode_text(std::move(bytes));
  return !code::is_minified(text) && is_html_source(text);
}

}  // namespace

Loader::Loader(std::shared_ptr<const workspace::Workspace> workspace, Storage& storage)
    : workspace_(std::move(workspace)), storage_(storage), cache_(storage, workspace_->state_folder) {}

Loader Loader::with_patience(Patience patience) const {
  Loader loader = *this;
  loader.patience_ = std::move(patience);
  return loader;
}

Document Loader::load(const std::string& path, const InputFile& file, uint64_t& content_hash,
                      const std::stop_token& stop) const {
  const Format& format = format_of(path);
  if (const std::string rejection = size_rejection(format, file.file_stat().size, workspace_->config.limits);
      !rejection.empty()) {
    throw Unreadable(FileStatus::excluded, rejection);
  }
  if (!is_extracted(path, file)) return load_text(format, path, file, content_hash, stop);
  Document document = extract(path, file, content_hash, stop);
  if (trim_left(document.text).empty()) {
    throw Unreadable(
        FileStatus::unconverted,
        document.note.empty()
            ? "no text layer, as in a scan: `silica-core import` reads it with OCR, and `read --image` shows a page"
            : document.note);
  }
  return document;
}

Document Loader::extract(const std::string& path, const InputFile& file, uint64_t& content_hash,
                         const std::stop_token& stop) const {
  content_hash = hash_file(file);
  const uint64_t key = text_key(path, content_hash);
  if (auto cached = cache_.find(key)) return *std::move(cached);
  const workspace::Limits& limits = workspace_->config.limits;
  if (auto failure = cache_.find_failure(key, limits)) throw *std::move(failure);
  // What was read from a file while it changed must not be kept under the old content's hash.
  const auto is_unchanged = [&] { return hash_file(file) == content_hash; };
  const auto costly_after = std::chrono::steady_clock::now() + std::chrono::milliseconds(500);
  std::optional<Timeout> timeout;
  if (patience_) {
    const std::chrono::milliseconds time = patience_();
    if (time.count() == 0) throw Stopped();
    timeout.emplace(time, stop);
  }
  try {
    Document document = extract_isolated(file, extension_of(path), limits, timeout ? timeout->token() : stop);
    if (is_unchanged()) cache_.store(key, document);
    return document;
  } catch (const Unreadable& failure) {
    if (failure.cause() != Unreadable::Cause::passing && std::chrono::steady_clock::now() > costly_after &&
        is_unchanged())
      cache_.store_failure(key, limits, failure);
    throw;
  }
}

Document Loader::load_text(const Format& format, const std::string& path, const InputFile& file, uint64_t& content_hash,
                           const std::stop_token& stop) const {
  check_servable(path, file);
  std::string bytes = file.read_all();
  content_hash = hash_bytes(bytes);
  Document document{served_text(std::move(bytes))};
  if (format.analyse != nullptr) format.analyse(document);
  // A document's name on a file that is not extracted means HTML that is source.
  if (format.category == FormatCategory::code || format.category == FormatCategory::document)
    analyse_code(path, workspace_->config.limits, document, stop);
  return document;
}

std::optional<std::string> Loader::text_if_unchanged(const std::string& path, const FileStat& file_stat,
                                                     uint64_t content_hash, bool is_verbatim,
                                                     bool may_have_grown) const {
  try {
    const InputFile file = open(path);
    if (file.file_stat().size != file_stat.size && !may_have_grown) return std::nullopt;
    if (is_verbatim || !is_extracted(path, file)) {
      std::string bytes = file.read(0, file_stat.size);
      if (hash_bytes(bytes) != content_hash) return std::nullopt;
      return is_verbatim ? std::move(bytes) : served_text(std::move(bytes));
    }
    // Hashing a very large document for each hit would cost more than the search.
    constexpr uint64_t k_always_hashed = 16 * k_mebibyte;
    uint64_t current_hash =
        file.file_stat() == file_stat && file_stat.size > k_always_hashed ? content_hash : hash_file(file);
    if (current_hash != content_hash) return std::nullopt;
    if (auto cached = cache_.find(text_key(path, content_hash))) return std::move(cached->text);
    return load(path, file, current_hash).text;
  } catch (const SystemError&) {
    return std::nullopt;
  } catch (const Unreadable&) {
    return std::nullopt;
  }
}

bool is_extracted(const std::string& path, const InputFile& file) {
  const FormatCategory category = format_of(path).category;
  // Obsidian saves a new canvas as an empty file.
  if (file.file_stat().size == 0 && extension_of(path) == "canvas") return false;
  if (category == FormatCategory::document) return !holds_html_source(path, file);
  return category != FormatCategory::binary && starts_like_document(file.read(0, k_document_head));
}

void check_servable(const std::string& path, const InputFile& file) {
  std::string head = file.read(0, analysis::k_sniffed_bytes);
  if (analysis::looks_binary(head)) throw Unreadable(FileStatus::excluded, std::string(k_binary_reason));
  if (contains(head, '\0') || head.starts_with('\xEF') || head.starts_with('\xFF'))
    head = analysis::decode_text(std::move(head));
  if (workspace::is_private_key(head)) throw holds_private_key();
  if (workspace::is_secret_file(path, head))
    throw Unreadable(FileStatus::excluded, "a secret (it is named like one, and is no prose): never indexed or served");
}

std::string served_text(std::string bytes) {
  return workspace::redact_secrets(analysis::decode_text(std::move(bytes)));
}

void serve_in_pieces(const InputFile& file, const std::function<bool(std::string_view)>& consume) {
  std::string held;
  bool wants_more = true;
  analysis::decode_in_pieces(file, [&](std::string_view piece) {
    const size_t size = workspace::redactable_size(held += piece);
    wants_more = consume(workspace::redact_secrets(held.substr(0, size)));
    held.erase(0, size);
    return wants_more;
  });
  if (wants_more) consume(workspace::redact_secrets(std::move(held)));
}

}  // namespace silica::extract
