#pragma once

#include "apps/doctor/doctor.hpp"
#include "indexer/indexer.hpp"

// The checks that `doctor` runs. A check that throws Error counts as failed.
namespace silica::doctor {

Result check_root(const workspace::Workspace& workspace);
Result check_index(indexer::Indexer& index);
Result check_quarantine(indexer::Indexer& index);
Result check_sidecars(indexer::Indexer& index);
Result check_languages(indexer::Indexer& index);
Result check_embeddings(indexer::Indexer& index);

Result check_state(const workspace::Settings& settings);
Result check_formats();
Result check_converters(const workspace::Settings& settings);
Result check_extras(const workspace::Settings& settings);
Result check_model(const workspace::Settings& settings);
Result check_clients();

}  // namespace silica::doctor
