#include "extract/mail/mime_part.hpp"

#include <utility>

#include "extract/mail/encodings.hpp"
#include "util/lines.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

/// Returns the `name=value` pairs after a header's first `;`, with the names in lower case and the quotes removed.
std::map<std::string, std::string> parameters_of(std::string_view header) {
  std::vector<std::string> pieces(1);
  bool is_quoted = false;
  for (size_t at = 0; at < header.size(); ++at) {
    if (header[at] == '"') {
      is_quoted = !is_quoted;
    } else if (header[at] == ';' && !is_quoted) {
      pieces.emplace_back();
    } else {
      if (is_quoted && header[at] == '\\' && at + 1 < header.size()) ++at;
      pieces.back() += header[at];
    }
  }
  std::map<std::string, std::string> parameters;
  for (const std::string_view piece : pieces) {
    if (const size_t equals = piece.find('='); equals != std::string_view::npos)
      parameters.emplace(ascii_lower(trim(piece.substr(0, equals))), trim(piece.substr(equals + 1)));
  }
  return parameters;
}

}  // namespace

bool is_header_line(std::string_view line) {
  const size_t colon = line.find(':');
  return colon != std::string_view::npos && colon > 0 &&
         std::ranges::all_of(line.substr(0, colon), [](char c) { return c > ' ' && is_ascii(c); });
}

MimePart::MimePart(std::string_view bytes) : body_(bytes) {
  std::string* value = nullptr;
  for (std::string_view rest = bytes; !rest.empty(); body_ = rest) {
    std::string_view line = take_line(rest);
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (line.empty()) {
      body_ = rest;
      return;
    }
    if (is_space(line[0]) && value != nullptr) {
      *value += line;
    } else if (is_header_line(line)) {
      const size_t colon = line.find(':');
      value = &headers_[ascii_lower(line.substr(0, colon))];
      *value += str_cat(value->empty() ? "" : ", ", trim_left(line.substr(colon + 1)));
    } else if (value != nullptr && is_header_line(rest.substr(0, rest.find('\n')))) {
      *value += str_cat(' ', line);  // The writer broke a header without indenting its rest.
    } else {
      return;
    }
  }
}

std::string_view MimePart::header(std::string_view name) const {
  const auto found = headers_.find(name);
  return found == headers_.end() ? std::string_view() : trim(found->second);
}

std::string MimePart::keyword(std::string_view name) const {
  const std::string_view value = header(name);
  return ascii_lower(trim(value.substr(0, value.find_first_of(";(,"))));
}

std::string MimePart::parameter(std::string_view header_name, std::string_view name) const {
  const auto parameters = parameters_of(header(header_name));
  std::string bytes;
  std::string charset;
  const auto append = [&](const std::string& key) {
    const auto found = parameters.find(key);
    if (found == parameters.end()) return false;
    std::string_view value = found->second;
    // An encoded value begins with `charset'language'`.
    if (key.ends_with('*') && bytes.empty() && std::ranges::count(value, '\'') >= 2) {
      charset = value.substr(0, value.find('\''));
      value.remove_prefix(value.find('\'', charset.size() + 1) + 1);
    }
    bytes += key.ends_with('*') ? percent_decode(value) : std::string(value);
    return true;
  };
  if (!append(str_cat(name, '*'))) {
    size_t piece = 0;
    while (append(str_cat(name, '*', piece, '*')) || append(str_cat(name, '*', piece))) ++piece;
  }
  if (bytes.empty()) append(std::string(name));
  if (name == "boundary") return bytes;
  return charset.empty() ? decode_header(bytes) : decode_charset(std::move(bytes), charset);
}

std::string MimePart::content() const {
  return decode_transfer(body_, keyword("content-transfer-encoding"));
}

std::vector<MimePart> MimePart::parts() const {
  std::string boundary = "--" + parameter("content-type", "boundary");
  // Brackets are part of a quoted boundary, and a comment after any other.
  if (contains(boundary, " (") && !contains(body_, boundary)) boundary.resize(boundary.find(" ("));
  std::vector<MimePart> parts;
  size_t begin = std::string_view::npos;
  for (std::string_view rest = body_; !rest.empty() && boundary.size() > 2;) {
    const size_t line_begin = body_.size() - rest.size();
    const std::string_view line = trim_right(take_line(rest));
    if (!line.starts_with(boundary)) continue;
    const bool is_last = line.substr(boundary.size()) == "--";
    if (!is_last && line.size() > boundary.size()) continue;
    if (begin != std::string_view::npos) parts.emplace_back(body_.substr(begin, line_begin - begin));
    if (is_last) return parts;
    begin = body_.size() - rest.size();
  }
  if (begin != std::string_view::npos) parts.emplace_back(body_.substr(begin));
  return parts;
}

}  // namespace silica::extract
