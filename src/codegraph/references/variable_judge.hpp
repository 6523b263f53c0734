#pragma once

#include "codegraph/references/judge.hpp"

namespace silica::codegraph {

/// A field or a top-level variable. The index has no symbol for it, so it is known by where it is declared.
struct Variable {
  Symbol holder;  ///< This is the type that has the field. Its section is null for a file's own variable.
  std::string name;
};

/// Decides, for each token with a variable's name, whether it means that variable.
class VariableJudge {
 public:
  VariableJudge(SymbolGraph& graph, LexedFiles& files, Inference& inference, Variable target);

  bool is_declared() const { return !declarations_.empty(); }
  /// An inherited field is declared in the file of a base.
  const SourceFile& declaring_file() const { return *file_; }
  bool declares(const LexedFile& file, TokenId name) const;
  Verdict verdict_on(Unit& unit, TokenId name);

 private:
  bool is_target(const Meaning& meaning) const;
  Verdict of_field(const Meaning& meaning, const LexedFile& file, TokenId name);

  SymbolGraph& graph_;
  Inference& inference_;
  Variable target_;
  const SourceFile* file_;
  std::vector<TokenId> declarations_;
};

}  // namespace silica::codegraph
