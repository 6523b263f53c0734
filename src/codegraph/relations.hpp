#pragma once

#include "codegraph/entries.hpp"
#include "codegraph/references/references.hpp"

// These functions find how a parsed file relates to other files.
namespace silica::codegraph {

/// Lists the target's types that have bases, and then their subtypes at any depth. If `symbol` is a method, its
/// overrides follow.
std::vector<PackEntry> find_hierarchy(References& references, const SourceFile& target, const Section* symbol);

/// Lists the signatures of the files whose names the target uses. Files used in `focus`, a range of `text`, get room
/// first.
std::vector<PackEntry> find_neighborhood(NameResolver& resolver, const SourceFile& target, std::string_view text,
                                         Range focus);

std::vector<PackEntry> find_external(NameResolver& resolver, const SourceFile& target);
std::vector<PackEntry> find_importers(NameResolver& resolver, const SourceFile& target);

}  // namespace silica::codegraph
