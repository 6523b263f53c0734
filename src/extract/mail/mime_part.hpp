// The parser is our own, because GMime needs GLib, which would have to be built for every target.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace silica::extract {

/// A message, or one part of it: headers and a body. It refers to the bytes that it was made from.
class MimePart {
 public:
  explicit MimePart(std::string_view bytes);

  /// Returns the header's value, unfolded but not decoded. `name` is in lower case.
  std::string_view header(std::string_view name) const;
  /// Returns the header's value before its parameters, in lower case, such as `text/html`.
  std::string keyword(std::string_view name) const;
  /// Returns a parameter's decoded value, which may be given in numbered pieces (RFC 2231).
  std::string parameter(std::string_view header_name, std::string_view name) const;

  /// Returns the body without its transfer encoding.
  std::string content() const;
  /// Divides a multipart body. A missing last boundary costs nothing.
  std::vector<MimePart> parts() const;

 private:
  std::map<std::string, std::string, std::less<>> headers_;
  std::string_view body_;
};

/// Whether the line begins a header, as `Subject: …` does.
bool is_header_line(std::string_view line);

}  // namespace silica::extract
