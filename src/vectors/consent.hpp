#pragma once

#include <string>

#include "util/storage.hpp"
#include "workspace/settings.hpp"

// Records the user's consent to send text to a remote host.
namespace silica::vectors {

/// Throws `consent_required` unless the host is local or the user has allowed it.
void require_consent(const workspace::Settings& settings, const std::string& host);
void grant_consent(const workspace::Settings& settings, Storage& storage, const std::string& host);

}  // namespace silica::vectors
