#pragma once

#include <string_view>

#include "document/document.hpp"
#include "workspace/config.hpp"

namespace silica::extract {

/// Whether a file is a mail, a mailbox or a saved web page (MHTML). Word also saves the last as `.doc`.
bool is_mime(std::string_view bytes, std::string_view extension);

/// Gives each message a section, with its main headers, its body and the text of its attachments.
Document extract_mail(std::string_view bytes, const workspace::Limits& limits);

}  // namespace silica::extract
