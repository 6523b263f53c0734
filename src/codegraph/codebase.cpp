#include "codegraph/codebase.hpp"

#include <algorithm>
#include <utility>

#include "analysis/tokenizer.hpp"
#include "index/lookup.hpp"
#include "util/memoize.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {
namespace {

bool is_less_backwards(std::string_view a, std::string_view b) {
  return std::lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend());
}

}  // namespace

const SourceFile& Codebase::overlay(const std::string& path, const Document& document) {
  put_structure(overlay_, document);
  ByteReader reader(overlay_);
  return files_.insert_or_assign(path, SourceFile(path, view_structure(reader), snapshot_.find(path))).first->second;
}

const SourceFile* Codebase::open(index::FileRef ref) {
  const std::string_view path = snapshot_.path(ref);
  if (const auto known = files_.find(path); known != files_.end()) return &known->second;
  const index::FileRecord record = snapshot_.file(ref);
  if (record.kind != index::ContentKind::code || record.status != FileStatus::indexed) return nullptr;
  return &files_
              .emplace(path,
                       SourceFile(std::string(path), snapshot_.segments[ref.segment]->structure_view(record), ref))
              .first->second;
}

SourceFiles Codebase::open_all(std::vector<index::FileRef> refs) {
  std::ranges::sort(refs);
  refs.erase(std::unique(refs.begin(), refs.end()), refs.end());
  SourceFiles files;
  for (const index::FileRef ref : refs) {
    if (const SourceFile* file = open(ref)) files.push_back(file);
  }
  std::ranges::sort(files, {}, &SourceFile::path);
  return files;
}

const SourceFile* Codebase::find(std::string_view path) {
  const auto ref = snapshot_.find(path);
  return ref ? open(*ref) : nullptr;
}

const SourceFiles& Codebase::look_up(index::Lookup lookup, std::string_view name) {
  const std::string word = index::lookup_word(lookup, name);
  return memoize(with_word_, word, [&] { return open_all(files_with_word(snapshot_, word)); });
}

const SourceFiles& Codebase::files_defining(std::string_view name) {
  return memoize(files_defining_, std::string(name), [&] {
    analysis::Tokenizer tokenizer(name);
    analysis::Token token;
    std::vector<index::FileRef> refs = files_with_word(snapshot_, index::lookup_word(index::Lookup::symbol, name));
    if (tokenizer.next(token))
      std::ranges::copy(files_with_word(snapshot_, std::string(token.folded), index::k_name), std::back_inserter(refs));
    return open_all(std::move(refs));
  });
}

size_t Codebase::count_mentioning(std::string_view name) const {
  return files_with_word(snapshot_, index::lookup_word(index::Lookup::mention, name)).size();
}

SourceFiles Codebase::files_with_name(std::string_view name) {
  analysis::Tokenizer tokenizer(name);
  analysis::Token token;
  std::vector<index::FileRef> refs = files_with_word(snapshot_, index::lookup_word(index::Lookup::omitted, ""));
  if (tokenizer.next(token)) {
    std::ranges::copy(files_with_word(snapshot_, std::string(token.folded)), std::back_inserter(refs));
  } else {
    // A name such as `$` or `_` is no word.
    snapshot_.for_each_file([&](index::FileRef ref) { refs.push_back(ref); });
  }
  return open_all(std::move(refs));
}

void Codebase::list_paths() {
  if (!by_name_.empty()) return;
  snapshot_.for_each_file([&](index::FileRef ref) {
    const std::string_view path = snapshot_.path(ref);
    by_name_[file_name(path)].refs.push_back(ref);
    by_folder_[parent_path(path)].push_back(ref);
  });
}

const SourceFiles& Codebase::in_folder(std::string_view folder) {
  return memoize(in_folder_, std::string(folder), [&] {
    list_paths();
    const auto found = by_folder_.find(folder);
    return found == by_folder_.end() ? SourceFiles() : open_all(found->second);
  });
}

const SourceFiles& Codebase::ending_in(std::string_view suffix) {
  static const SourceFiles* const none = new SourceFiles;
  list_paths();
  const auto found = by_name_.find(file_name(suffix));
  if (found == by_name_.end()) return *none;
  return memoize(ending_in_, std::string(suffix), [&] {
    const auto path_of = [&](index::FileRef ref) { return snapshot_.path(ref); };
    FilesByBasename& all = found->second;
    if (!std::exchange(all.is_sorted, true)) std::ranges::sort(all.refs, is_less_backwards, path_of);
    std::vector<index::FileRef> refs;
    if (const auto whole = snapshot_.find(suffix)) refs.push_back(*whole);
    const std::string tail = str_cat('/', suffix);
    for (auto each = std::ranges::lower_bound(all.refs, std::string_view(tail), is_less_backwards, path_of);
         each != all.refs.end() && path_of(*each).ends_with(tail); ++each)
      refs.push_back(*each);
    return open_all(refs);
  });
}

std::optional<std::string> Codebase::text_of(const SourceFile& file) const {
  if (!file.ref()) return std::nullopt;
  const index::FileRecord record = snapshot_.file(*file.ref());
  return loader_.text_if_unchanged(file.path(), record.file_stat, record.content_hash, record.is_verbatim());
}

bool Codebase::is_test(const SourceFile& file) const {
  const std::optional<index::FileRef> ref = file.ref();
  return ref && snapshot_.file(*ref).role == index::FileRole::test;
}

std::vector<index::FileRef> Codebase::changed() const {
  std::vector<index::FileRef> refs;
  for (const auto& [path, file] : files_) {
    const std::optional<index::FileRef> ref = file.ref();
    if (!ref) continue;
    const auto info = file_info(join_path(loader_.workspace().root, path));
    if ((!info || info->file_stat != snapshot_.file(*ref).file_stat) && !text_of(file)) refs.push_back(*ref);
  }
  return refs;
}

}  // namespace silica::codegraph
