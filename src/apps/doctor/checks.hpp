#pragma once

#include "apps/doctor/doctor.hpp"
#include "indexer/indexer.hpp"

// A check that throws Error has failed.
namespace silica::doctor {

Result check_root(const Workspace& workspace);
Result check_index(Indexer& index);
Result check_quarantine(Indexer& index);
Result check_sidecars(Indexer& index);
Result check_languages(Indexer& index);
Result check_embeddings(Indexer& index);

Result check_state(const Settings& settings);
Result check_formats();
Result check_converters(const Settings& settings);
Result check_extras(const Settings& settings);
Result check_model(const Settings& settings);
Result check_clients();

}  // namespace silica::doctor
