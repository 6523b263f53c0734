#pragma once

#include "codegraph/entries.hpp"
#include "codegraph/name_resolver.hpp"

// How a parsed file stands to the others.
namespace silica::codegraph {

/// Its types that have bases, and then the types elsewhere that extend its own.
std::vector<PackEntry> find_hierarchy(NameResolver& resolver, const SourceFile& target);

/// The signatures of the files whose names it uses. Those used in `focus`, a range of `text`, get room first.
std::vector<PackEntry> find_neighborhood(NameResolver& resolver, const SourceFile& target, std::string_view text,
                                         Range focus);

std::vector<PackEntry> find_external(NameResolver& resolver, const SourceFile& target);
std::vector<PackEntry> find_importers(NameResolver& resolver, const SourceFile& target);

}  // namespace silica::codegraph
