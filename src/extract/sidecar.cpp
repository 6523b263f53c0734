#include "extract/sidecar.hpp"

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/hash.hpp"
#include "base/path.hpp"
#include "base/strings.hpp"
#include "extract/front_matter.hpp"
#include "text/decode.hpp"

namespace silica {
namespace {

struct Claim {
  std::string source_name;
  std::string sha256;
};

/// What a note's front matter says that it was made from; nothing if the note cannot be read.
std::optional<Claim> claim_of(const std::string& root, const std::string& note) {
  constexpr size_t k_head = 32768;
  try {
    auto values = front_matter_values(decode_text(InputFile(root, note).read(0, k_head)));
    // The path is absolute and may be another machine's, so only its name counts.
    const std::string& source = values["source_file"];
    return Claim{source.substr(source.find_last_of(source.starts_with('/') ? "/" : "/\\") + 1),
                 ascii_lower(values["source_sha256"])};
  } catch (const SystemError&) {
    return std::nullopt;
  }
}

bool is_regular(const std::string& root, const std::string& path) {
  const auto info = file_info(join_path(root, path));
  return info && info->type == FileType::regular;
}

/// The file beside the note that its front matter names, if that is there and has the note's stem.
std::optional<std::string> named_sibling(const std::string& root, const std::string& note, const Claim& claim) {
  std::string path = join_path(parent_path(note), claim.source_name);
  if (path == note || !contains(sidecar_paths(path), note) || !is_regular(root, path)) return std::nullopt;
  return path;
}

}  // namespace

std::array<std::string, 2> sidecar_paths(std::string_view document) {
  return {cat(without_extension(document), ".md"), cat(document, ".md")};
}

std::optional<std::string> find_sidecar(const std::string& root, const std::string& document) {
  const auto [by_stem, by_name] = sidecar_paths(document);
  if (const auto claim = claim_of(root, by_name); claim && named_sibling(root, by_name, *claim) == document)
    return by_name;
  const auto claim = by_stem != document ? claim_of(root, by_stem) : std::nullopt;
  if (!claim) return std::nullopt;
  const auto named = named_sibling(root, by_stem, *claim);
  // The note of a `.docx` that is gone is no text of the PDF beside it, but that of a renamed PDF is.
  const bool may_be_pdfs = !named && (claim->source_name.empty() || extension_of(claim->source_name) == "pdf");
  return named == document || (may_be_pdfs && extension_of(document) == "pdf") ? std::optional(by_stem) : std::nullopt;
}

std::optional<Provenance> provenance_of(const std::string& root, const std::string& note) {
  const auto claim = note.ends_with(".md") ? claim_of(root, note) : std::nullopt;
  if (!claim) return std::nullopt;
  auto source = named_sibling(root, note, *claim);
  for (const char* extension : {".pdf", ".PDF"}) {
    const std::string pdf = cat(without_extension(note), extension);
    if (!source && is_regular(root, pdf) && find_sidecar(root, pdf) == note) source = pdf;
  }
  if (!source) {
    if (claim->source_name.empty()) return std::nullopt;
    return Provenance{join_path(parent_path(note), claim->source_name)};
  }
  if (claim->sha256.empty()) return Provenance{*source};
  try {
    return Provenance{*source,
                      sha256(InputFile(root, *source)) == claim->sha256 ? SourceState::current : SourceState::stale};
  } catch (const SystemError&) {
    return Provenance{*source};
  }
}

}  // namespace silica
