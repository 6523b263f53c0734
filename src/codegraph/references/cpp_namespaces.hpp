#pragma once

#include <set>

#include "codegraph/references/lexed_files.hpp"
#include "codegraph/references/symbol_graph.hpp"

namespace silica::codegraph {

/// The index does not record C++ namespaces, so this tells apart the top-level symbols that differ only by theirs.
class CppNamespaces {
 public:
  CppNamespaces(Codebase& code, LexedFiles& files, Symbol target);

  enum class Side : uint8_t {
    no_rival,  ///< no other namespace has the name
    own,
    rival,
    member,  ///< it is an object's member, which no symbol of a namespace is
    unknown,
  };

  /// Tells whose symbol the name is, by its qualifier or else by the namespaces around it.
  Side side_of(const LexedFile& file, TokenId name) const;

 private:
  bool is_in_namespace_ = false;
  /// Each is the innermost namespace of a definition, and is empty for the global one.
  std::string own_;
  std::set<std::string, std::less<>> rivals_;
};

}  // namespace silica::codegraph
