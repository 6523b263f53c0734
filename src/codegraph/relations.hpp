#pragma once

#include "codegraph/entries.hpp"
#include "codegraph/name_resolver.hpp"

// These functions find how a parsed file relates to other files.
namespace silica::codegraph {

/// Lists the target's types that have bases, and then their subtypes in other files.
std::vector<PackEntry> find_hierarchy(NameResolver& resolver, const SourceFile& target);

/// Lists the signatures of the files whose names the target uses. Files used in `focus`, a range of `text`, get room
/// first.
std::vector<PackEntry> find_neighborhood(NameResolver& resolver, const SourceFile& target, std::string_view text,
                                         Range focus);

std::vector<PackEntry> find_external(NameResolver& resolver, const SourceFile& target);
std::vector<PackEntry> find_importers(NameResolver& resolver, const SourceFile& target);

}  // namespace silica::codegraph
