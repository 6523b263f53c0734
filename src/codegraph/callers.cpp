#include "codegraph/callers.hpp"

#include <set>
#include <utility>

#include "util/memoize.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {
namespace {

constexpr std::string_view k_name_match_mark = " (name match)";

bool is_self(std::string_view receiver) {
  return has_word("self this Self cls $this static", receiver);
}

/// Maps each name that a file imports to the aliases that it gives that name.
using Aliases = std::multimap<std::string_view, std::string_view>;

Aliases aliases_in(const SourceFile& file) {
  Aliases aliases;
  for (const EdgeView& edge : file.edges()) {
    if (edge.kind != EdgeKind::import || edge.alias.empty()) continue;
    aliases.emplace(edge.member, edge.alias);
    aliases.emplace(edge.target.substr(edge.target.find_last_of("./") + 1), edge.alias);
  }
  return aliases;
}

class CallerFinder {
 public:
  CallerFinder(NameResolver& resolver, const SourceFile& target, const Section& symbol)
      : resolver_(resolver), target_(target), symbol_(symbol), name_(symbol.name()), is_top_(target.is_top(symbol)) {
    const std::vector<std::string_view> names = split(symbol.title, '.');
    if (names.size() > 1) owner_ = names[names.size() - 2];
    if (owner_.empty() || target.language() == nullptr) return;
    // A constructor is called by its type's name.
    if (has_word(target.language()->constructors, name_ == owner_ ? "<type>" : name_)) {
      name_ = std::exchange(owner_, {});
      is_top_ = true;
    } else if (is_in_namespace()) {
      is_top_ = true;
    }
  }

  std::vector<PackEntry> run() {
    if (target_.language() == nullptr) return {};
    names_ = {name_};
    worklist_ = {name_};
    if (is_top_) add_aliases(target_, name_);
    SourceFiles files{&target_};
    // The worklist grows when a file re-exports the name under an alias.
    while (!worklist_.empty()) {
      const std::string_view name = worklist_.back();
      worklist_.pop_back();
      for (const SourceFile* file : resolver_.code().files_mentioning(name)) {
        if (!share_resolver(*file, target_)) continue;
        files.push_back(file);
        if (is_top_) add_aliases(*file, name);
      }
    }
    std::ranges::sort(files, {}, &SourceFile::path);
    files.erase(std::unique(files.begin(), files.end()), files.end());
    std::map<Confidence, std::vector<PackEntry>> by_confidence;
    for (const SourceFile* file : files) add_calls(*file, by_confidence);
    std::vector<PackEntry> entries;
    for (auto& [confidence, found] : by_confidence) std::ranges::move(found, std::back_inserter(entries));
    return entries;
  }

 private:
  /// The rules apply to the callers too, because only files with the target's resolver are searched.
  ScopeRules rules() const { return resolver_for(target_).rules(); }

  /// `void util::sort() {}` looks like a method, but no type is named `util` and a header declares a free `sort`.
  bool is_in_namespace() {
    return rules().has_headers && symbol_.parent == k_no_section &&
           resolver_.binding_of(target_, owner_).files.empty() && !resolver_.binding_of(target_, name_).files.empty();
  }

  std::vector<std::string_view> aliases_of(const SourceFile& file, std::string_view name) {
    const Aliases& aliases = memoize(aliases_, &file, [&] { return aliases_in(file); });
    std::vector<std::string_view> found;
    for (auto [each, end] = aliases.equal_range(name); each != end; ++each) found.push_back(each->second);
    return found;
  }

  /// Records the file's aliases for `name`, because other files may import them in turn.
  void add_aliases(const SourceFile& file, std::string_view name) {
    for (const std::string_view alias : aliases_of(file, name)) {
      const NameResolver::Binding& binding = resolver_.binding_of(file, alias);
      if (binding.name == name_ && contains(binding.files, &target_) && names_.insert(alias).second)
        worklist_.push_back(alias);
    }
  }

  void add_calls(const SourceFile& file, std::map<Confidence, std::vector<PackEntry>>& by_confidence) {
    const std::vector<std::string_view> renamed = aliases_of(file, name_);
    const std::set<std::string_view> local(renamed.begin(), renamed.end());
    std::map<const Section*, std::pair<Confidence, uint32_t>> best;
    for (const EdgeView& edge : file.edges()) {
      if (edge.kind != EdgeKind::call || !(names_.contains(edge.target) || local.contains(edge.target))) continue;
      const Section* caller = file.symbol_at(edge.line);
      const std::pair call(is_top_ ? classify_call(file, edge) : classify_method_call(file, edge, caller), edge.line);
      if (call.first == Confidence::other || (edge.target != name_ && call.first != Confidence::proven)) continue;
      const auto found = best.emplace(caller, call).first;
      found->second = std::min(found->second, call);
    }
    std::vector<std::pair<std::pair<Confidence, uint32_t>, const Section*>> calls;
    calls.reserve(best.size());
    for (const auto& [caller, call] : best) calls.emplace_back(call, caller);
    std::ranges::sort(calls);
    for (const auto& [call, caller] : calls) {
      const std::string label = str_cat(file.path(), ':', call.second);
      // Each file's first call ranks higher, so that a small budget covers many files.
      const int rank = 2 * static_cast<int>(call.first) + (caller == calls.front().second ? 0 : 1);
      by_confidence[call.first].push_back({label,
                                           str_cat(label, " in ", caller != nullptr ? caller->title : "<module>",
                                                   call.first == Confidence::proven ? "" : k_name_match_mark),
                                           "", rank, call.first});
    }
  }

  /// A binding to a header counts too if the target includes that header, because the target defines what it declares.
  bool leads_to_target(const NameResolver::Binding& binding, std::string_view name) {
    if (!binding.name.empty() && binding.name != name) return false;
    if (contains(binding.files, &target_)) return true;
    if (!rules().has_headers || binding.files.empty()) return false;
    const auto& headers = memoize(headers_, name, [&] { return headers_declaring(name); });
    return std::ranges::any_of(binding.files, [&](const SourceFile* file) { return headers.contains(file); });
  }

  /// Returns the headers that declare `name` and that the target includes.
  std::set<const SourceFile*> headers_declaring(std::string_view name) {
    std::set<const SourceFile*> headers;
    for (const EdgeView& edge : target_.edges()) {
      if (edge.kind != EdgeKind::import) continue;
      const SourceFiles& included = resolver_.resolve(target_, edge).files;
      if (included.empty()) continue;
      const NameResolver::Files files = resolver_.binding_of(*included.front(), name).files;
      headers.insert(files.begin(), files.end());
    }
    return headers;
  }

  /// Tells whether the qualifier of a C or C++ call rules out a free function of this project.
  bool rules_out_function(const SourceFile& file, std::string_view qualifier) {
    if (qualifier == "?" || qualifier == "this" || qualifier == "std" || qualifier.starts_with("std.")) return true;
    if (symbol_.title.ends_with(str_cat(name_, '.', name_)) || is_type(symbol_.kind)) return false;
    // A qualifier that names a type makes the call one to a static member.
    const NameResolver::Binding& binding = resolver_.binding_of(file, qualifier.substr(qualifier.rfind('.') + 1));
    return std::ranges::any_of(binding.files, [&](const SourceFile* each) {
      const Section* declared = each->find_top(binding.name);
      return declared != nullptr && is_type(declared->kind);
    });
  }

  Confidence classify_call(const SourceFile& file, const EdgeView& call) {
    if (rules().has_headers && !call.member.empty()) {
      if (rules_out_function(file, call.member)) return Confidence::other;
      if (!call.member.ends_with(owner_)) return Confidence::name_only;
    }
    const bool is_namespace = !call.member.empty() && rules().qualifier_may_be_namespace && call.member != "?";
    if (!call.member.empty() && !is_namespace) {
      const NameResolver::Binding binding = resolver_.binding_of(file, call.member, call.target);
      if (leads_to_target(binding, name_)) return Confidence::proven;
      return !binding.files.empty() || is_self(call.member) || resolver_.binding_of(file, call.member).is_external
                 ? Confidence::other
                 : Confidence::name_only;
    }
    const NameResolver::Binding& binding = resolver_.binding_of(file, call.target);
    if (leads_to_target(binding, name_)) return Confidence::proven;
    const auto defines = [&](const SourceFile* other) {
      const Section* own = other->find_top(binding.name);
      return own != nullptr && own->kind != SectionKind::prototype;
    };
    if (binding.is_external || std::ranges::any_of(binding.files, defines)) return Confidence::other;
    return call.target == name_ && share_scope(file, target_) ? Confidence::proven : Confidence::name_only;
  }

  Confidence classify_method_call(const SourceFile& file, const EdgeView& call, const Section* caller) {
    const std::string_view owner_title = std::string_view(symbol_.title).substr(0, symbol_.title.size() - name_.size());
    const bool is_related = &file == &target_ || share_scope(file, target_);
    const bool sees_owner = is_related || leads_to_target(resolver_.binding_of(file, owner_), owner_);
    const bool is_inside = caller != nullptr && (caller->title + '.').starts_with(owner_title);
    const bool on_self = call.member.empty() || is_self(call.member);
    if (sees_owner && ((on_self && is_inside) || call.member == owner_ || call.member.ends_with(str_cat('.', owner_))))
      return Confidence::proven;
    // A nested function is not visible outside its parent.
    if (symbol_.kind == SectionKind::function) return Confidence::other;
    if (call.member.empty()) {
      const NameResolver::Binding& binding = resolver_.binding_of(file, call.target);
      if (contains(binding.files, &target_) && &file != &target_)
        return Confidence::proven;  // The method was imported statically.
      if (!binding.files.empty() || rules().methods_need_receiver) return Confidence::other;
    }
    return sees_owner ? Confidence::knows_type : Confidence::name_only;
  }

  NameResolver& resolver_;
  const SourceFile& target_;
  const Section& symbol_;
  std::string_view name_;
  std::set<std::string_view> names_;  ///< The set holds the symbol's name and all its aliases.
  std::vector<std::string_view> worklist_;
  std::map<const SourceFile*, Aliases> aliases_;
  std::map<std::string_view, std::set<const SourceFile*>> headers_;
  std::string_view owner_;
  bool is_top_;
};

}  // namespace

std::vector<PackEntry> find_callers(NameResolver& resolver, const SourceFile& target, const Section& symbol) {
  return CallerFinder(resolver, target, symbol).run();
}

}  // namespace silica::codegraph
