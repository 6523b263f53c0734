#include "extract/embedded.hpp"

#include "analysis/decode.hpp"
#include "extract/format.hpp"
#include "extract/readers.hpp"
#include "extract/unreadable.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "workspace/secrets.hpp"

namespace silica::extract {
namespace {

/// Counts the files around the one that is being read, since a file can be made to hold itself.
class EmbeddingDepth {
 public:
  EmbeddingDepth() {
    constexpr int k_deepest = 4;
    if (depth() == k_deepest) throw Unreadable(FileStatus::failed, "it lies inside too many other files");
    ++depth();
  }
  EmbeddingDepth(const EmbeddingDepth&) = delete;
  EmbeddingDepth& operator=(const EmbeddingDepth&) = delete;
  ~EmbeddingDepth() { --depth(); }

 private:
  static int& depth() {
    thread_local int value = 0;
    return value;
  }
};

Document read_embedded(std::string_view bytes, std::string_view name, const workspace::Limits& limits) {
  const EmbeddingDepth depth;
  const Format& format = format_of(name);
  if (format.category == FormatCategory::document || starts_like_document(bytes.substr(0, k_document_head)))
    return extract_document(bytes, extension_of(name), limits);
  if (!format.is_text() || analysis::looks_binary(bytes)) throw Unreadable(FileStatus::excluded, "not text");
  Document document{analysis::decode_text(std::string(bytes))};
  const std::string_view head = std::string_view(document.text).substr(0, analysis::k_sniffed_bytes);
  if (workspace::is_secret_path(name) || workspace::is_private_key(head) || workspace::is_secret_file(name, head))
    throw Unreadable(FileStatus::excluded, "a secret");
  return document;
}

}  // namespace

void write_inner_document(Document inner, uint32_t depth, DocumentWriter& writer) {
  // A page's or a slide's number would be taken for one of the outer file.
  std::erase_if(inner.sections, [](const Section& section) { return section.kind != SectionKind::heading; });
  for (Section& section : inner.sections) section.level += depth;
  writer.verbatim(inner.text, std::move(inner.sections));
}

void write_embedded_file(std::string_view bytes, std::string_view name, uint32_t depth, DocumentWriter& writer) {
  Document inner;
  try {
    inner = read_embedded(bytes, name, writer.limits());
  } catch (const Unreadable& rejection) {
    inner.note = rejection.what();
  } catch (const Corrupt& error) {
    inner.note = damaged(error.what()).what();
  }
  if (!inner.note.empty())
    writer.leave_out(str_cat(trim(inner.text).empty() ? "" : "part of ", name, " (", inner.note, ')'));
  write_inner_document(std::move(inner), depth, writer);
}

void read_part(std::string_view name, DocumentWriter& writer, const std::function<void()>& read) {
  try {
    read();
  } catch (const Unreadable& rejection) {
    if (rejection.cause() != Unreadable::Cause::damaged) throw;
    writer.leave_out(str_cat(name, " (", rejection.what(), ')'));
  }
}

}  // namespace silica::extract
