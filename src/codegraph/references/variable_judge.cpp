#include "codegraph/references/variable_judge.hpp"

namespace silica::codegraph {

VariableJudge::VariableJudge(SymbolGraph& graph, LexedFiles& files, Inference& inference, Variable target)
    : graph_(graph), inference_(inference), target_(std::move(target)), file_(target_.holder.file) {
  Meaning own;
  if (target_.holder.section != nullptr) {
    target_.holder = graph.canonical(target_.holder);
    own = inference.member_of(ValueType::instance_of(target_.holder), target_.name, true);
  } else if (Unit* unit = files.of(*file_)) {
    own = {.unit = unit, .declarations = unit->locals.top_level(target_.name)};
  }
  for (const Declaration& declared : own.declarations) declarations_.push_back(declared.name);
  if (is_declared()) file_ = &own.unit->file.source();
}

bool VariableJudge::declares(const LexedFile& file, TokenId name) const {
  return &file.source() == file_ && contains(declarations_, name);
}

bool VariableJudge::is_target(const Meaning& meaning) const {
  if (meaning.entity.kind == Entity::Kind::variable)
    return target_.holder.section == nullptr && contains(meaning.entity.files, file_);
  return std::ranges::any_of(meaning.declarations,
                             [&](const Declaration& each) { return declares(meaning.unit->file, each.name); });
}

Verdict VariableJudge::of_field(const Meaning& meaning, const LexedFile& file, TokenId name) {
  if (!meaning.receiver) {
    // A subtype may declare it again.
    if (declares_field(file, name) && file.symbol_around(name, is_type) != nullptr)
      return graph_.inherits(enclosing_type(graph_, file, name), target_.holder) ? Verdict::unproven : Verdict::other;
    // A key of a literal or the name of an argument may set the field.
    const bool may_be_field = is_label(file, name) ||
                              (!meaning.is_found() && !file.has(code::Syntax::k_function_scope)) ||
                              (file[file.parent(name)] == "{" && file.is_any(name + 1, ", } :"));
    return may_be_field ? Verdict::unproven : Verdict::other;
  }
  const Symbol receiver = meaning.receiver->symbol;
  const bool is_related = graph_.inherits(receiver, target_.holder) || graph_.inherits(target_.holder, receiver);
  const bool is_interface = receiver.section != nullptr && receiver.section->kind == SectionKind::interface;
  return !meaning.is_found() || is_related || is_interface ? Verdict::unproven : Verdict::other;
}

Verdict VariableJudge::verdict_on(Unit& unit, TokenId name) {
  const LexedFile& file = unit.file;
  if (declares(file, name)) return Verdict::proven;
  const Meaning meaning = inference_.meaning_of(unit, name);
  if (is_target(meaning)) return is_label(file, name) ? Verdict::unproven : Verdict::proven;
  if (target_.holder.section != nullptr) return of_field(meaning, file, name);
  // A module that we could not follow, or C's `extern`, may still lead here.
  const bool is_undecided = !meaning.is_found() || meaning.entity.kind == Entity::Kind::variable ||
                            meaning.entity.kind == Entity::Kind::external || is_in_import(file, name) ||
                            (!meaning.declarations.empty() && file.has(code::Syntax::k_global_names) &&
                             meaning.unit->file.symbol_around(meaning.declarations.front().name) == nullptr);
  return is_undecided ? Verdict::unproven : Verdict::other;
}

}  // namespace silica::codegraph
