#pragma once

#include <string>

#include "util/storage.hpp"
#include "workspace/settings.hpp"

// The user's leave to send text to a host other than this machine.
namespace silica::vectors {

/// Throws `consent_required` unless the host is local or was granted.
void require_consent(const workspace::Settings& settings, const std::string& host);
void grant_consent(const workspace::Settings& settings, Storage& storage, const std::string& host);

}  // namespace silica::vectors
