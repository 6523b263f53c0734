#pragma once

#include "doctor/doctor.hpp"
#include "index/live_index.hpp"

// A check that throws Error has failed.
namespace silica::doctor {

Result check_root(const Workspace& workspace);
Result check_index(LiveIndex& index);
Result check_quarantine(LiveIndex& index);
Result check_sidecars(LiveIndex& index);
Result check_languages(LiveIndex& index);
Result check_embeddings(LiveIndex& index);

Result check_state(const Settings& settings);
Result check_formats();
Result check_converters(const Settings& settings);
Result check_extras(const Settings& settings);
Result check_model(const Settings& settings);
Result check_clients();

}  // namespace silica::doctor
