#include "codegraph/relations.hpp"

#include <set>

#include "codegraph/signatures.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {
namespace {

/// Records the first use of each identifier outside the import lines.
class UsedNames {
 public:
  UsedNames(const SourceFile& file, std::string_view text, Range focus) {
    std::set<uint32_t> import_lines;
    for (const EdgeView& edge : file.edges()) {
      if (edge.kind == EdgeKind::import && edge.target != code::k_own_module) import_lines.insert(edge.line);
    }
    uint32_t line = 1;
    bool skipped = import_lines.contains(line);
    for (size_t at = 0; at < text.size(); ++at) {
      const size_t begin = at;
      while (at < text.size() && (is_word_char(text[at]) || !is_ascii(text[at]))) ++at;
      if (at > begin && !skipped) {
        Use& use = uses_.try_emplace(text.substr(begin, at - begin), Use{false, begin}).first->second;
        if (!use.in_focus && focus.contains(static_cast<uint32_t>(begin))) use = {true, begin};
      }
      if (at < text.size() && text[at] == '\n') skipped = import_lines.contains(++line);
    }
  }

  struct Use {
    bool in_focus;
    size_t offset;

    bool operator<(const Use& other) const { return in_focus != other.in_focus ? in_focus : offset < other.offset; }
  };

  std::optional<Use> find(std::string_view name) const {
    const auto found = uses_.find(name);
    return found == uses_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  std::unordered_map<std::string_view, Use> uses_;
};

using Dependencies = std::map<const SourceFile*, UsedNames::Use>;

Dependencies used_files(NameResolver& resolver, const SourceFile& target, const UsedNames& used) {
  Dependencies dependencies;
  const auto note = [&](const SourceFile* file, std::string_view name) {
    const auto use = file != &target ? used.find(name) : std::nullopt;
    if (!use) return;
    const auto found = dependencies.emplace(file, *use).first;
    found->second = std::min(found->second, *use);
  };
  const auto note_by_symbols = [&](const SourceFile* file) {
    for (const Section& symbol : file->symbols()) {
      if (symbol.kind != SectionKind::impl && file->is_top(symbol)) note(file, symbol.name());
    }
  };
  for (const EdgeView& edge : target.edges()) {
    if (edge.kind != EdgeKind::import) continue;
    const Import& import = resolver.resolve(target, edge);
    const std::string_view local = resolver_for(target).local_name(edge);
    if (!import.member.empty()) {
      // The dependency is the file that declares the name, not the package that re-exports it.
      for (const SourceFile* file : resolver.binding_of(target, local).files) note(file, local);
      if (!local.empty()) continue;
    }
    for (const SourceFile* file : import.files) {
      if (import.files.size() == 1)
        note(file, local.empty() ? file_stem(file->path()) : local.substr(local.rfind('.') + 1));
      note_by_symbols(file);
    }
  }
  SourceFiles nearby = resolver.code().in_folder(parent_path(target.path()));
  std::erase_if(nearby, [&](const SourceFile* file) { return !share_scope(target, *file); });
  std::ranges::for_each(nearby, note_by_symbols);
  return dependencies;
}

/// The brief form lists only the symbols that the target uses, or only those in the focus if there are any.
PackEntry dependency_entry(const SourceFile& file, std::string_view text, const UsedNames& used, bool in_focus) {
  constexpr size_t k_max_brief = 400;
  PackEntry entry{file.path(), file.path(), file.path()};
  std::vector<bool> shown(file.symbols().size());
  std::vector<bool> relevant(file.symbols().size());
  for (size_t i = 0; i < shown.size(); ++i) {
    const Section& symbol = file.symbols()[i];
    const bool has_parent = symbol.parent != k_no_section;
    if (has_parent && (!shown[symbol.parent] || is_callable(file.symbols()[symbol.parent].kind))) continue;
    const auto use = used.find(symbol.name());
    relevant[i] = (!has_parent || relevant[symbol.parent]) &&
                  (symbol.kind == SectionKind::module || (use && use->in_focus == in_focus));
    shown[i] = !is_private(text, symbol);
    if (!shown[i]) continue;
    const std::string line = '\n' + signature_line(text, symbol, false);
    entry.text += line;
    if (relevant[i] && entry.brief.size() + line.size() <= k_max_brief) entry.brief += line;
  }
  return entry;
}

}  // namespace

std::vector<PackEntry> find_hierarchy(References& references, const SourceFile& target, const Section* symbol) {
  std::map<const Section*, std::vector<std::string_view>> bases;
  for (const EdgeView& edge : target.edges()) {
    const Section* type = edge.kind == EdgeKind::base ? declaring_type(target, edge) : nullptr;
    if (type != nullptr) bases[type].push_back(edge.target);
  }
  std::vector<PackEntry> entries;
  entries.reserve(bases.size());
  for (const auto& [type, names] : bases)
    entries.push_back({type->title, str_cat(type->title, " extends ", join(names, ", "))});

  std::set<std::tuple<std::string_view, std::string_view, std::string_view, bool>> subtypes;
  for (const Section& base : target.symbols()) {
    if (base.kind == SectionKind::impl || (!can_extend(base.kind) && &base != symbol)) continue;
    for (const auto& [found, is_proven, is_direct] : references.implementations_of({&target, &base})) {
      // The entries above have the file's own direct subtypes already.
      if (found.file != &target || !is_direct || &base == symbol)
        subtypes.emplace(found.file->path(), found.section->title, base.title, is_proven);
    }
  }
  for (const auto& [path, subtype, base, is_proven] : subtypes) {
    const bool is_asked_for = symbol != nullptr && base == symbol->title;
    entries.push_back({str_cat(path, '#', subtype),
                       str_cat(base, " <- ", path, '#', subtype, is_proven ? "" : " (name match)"), "",
                       is_asked_for ? 0 : 1});
  }
  return entries;
}

std::vector<PackEntry> find_neighborhood(NameResolver& resolver, const SourceFile& target, std::string_view text,
                                         Range focus) {
  const UsedNames used(target, text, focus);
  const Dependencies dependencies = used_files(resolver, target, used);
  std::vector<std::pair<const SourceFile*, UsedNames::Use>> order(dependencies.begin(), dependencies.end());
  std::ranges::sort(order, [](const auto& a, const auto& b) {
    return a.second < b.second || (!(b.second < a.second) && a.first->path() < b.first->path());
  });
  std::vector<PackEntry> entries;
  for (const auto& [file, use] : order) {
    if (const auto own_text = resolver.code().text_of(*file))
      entries.push_back(dependency_entry(*file, *own_text, used, use.in_focus));
  }
  return entries;
}

std::vector<PackEntry> find_external(NameResolver& resolver, const SourceFile& target) {
  std::set<std::string> names;
  for (const EdgeView& edge : target.edges()) {
    if (edge.kind == EdgeKind::import && resolver.resolve(target, edge).files.empty())
      names.insert(resolver_for(target).external_name(edge));
  }
  std::vector<PackEntry> entries;
  for (const std::string& name : names) {
    if (!name.empty()) entries.push_back({name, name});
  }
  return entries;
}

std::vector<PackEntry> find_importers(NameResolver& resolver, const SourceFile& target) {
  const std::vector<std::string> listed = resolver_for(target).import_names(target);
  const std::set<std::string_view> names(listed.begin(), listed.end());
  // `import "."` and `from .. import x` do not name the target, so the files in its folder are candidates too.
  SourceFiles candidates = resolver.code().in_folder(parent_path(target.path()));
  for (const std::string_view name : names)
    std::ranges::copy(resolver.code().files_mentioning(name), std::back_inserter(candidates));
  std::ranges::sort(candidates, {}, &SourceFile::path);
  candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());

  // Filtering by name avoids resolving most imports, but with many names the filter costs more than it saves.
  constexpr size_t k_max_names_tried = 64;
  std::vector<PackEntry> entries;
  for (const SourceFile* file : candidates) {
    const auto leads_here = [&](const EdgeView& edge) {
      if (edge.kind != EdgeKind::import) return false;
      const auto is_named = [&](std::string_view name) { return edge.member == name || contains(edge.target, name); };
      const bool is_nameless = edge.target.find_first_not_of("./") == std::string_view::npos;
      return (is_nameless || names.size() > k_max_names_tried || std::ranges::any_of(names, is_named)) &&
             contains(resolver.resolve(*file, edge).files, &target);
    };
    if (file != &target && file->language() != nullptr && std::ranges::any_of(file->edges(), leads_here))
      entries.push_back({file->path(), file->path()});
  }
  return entries;
}

}  // namespace silica::codegraph
