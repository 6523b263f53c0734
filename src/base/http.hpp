#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace silica {

struct FormField {
  std::string name;
  std::string value;      ///< The path of the file to send, if `file_type` is set.
  std::string file_type;  ///< A MIME type.
};

struct FormPost {
  std::string url;
  std::string bearer_key;
  std::vector<FormField> fields;
  std::chrono::seconds time_limit{120};
};

struct HttpResponse {
  long status = 0;
  std::string body;
};

/// Follows no redirect, so nothing reaches a host other than the one named. Throws `bad_argument` without a response.
HttpResponse post_form(const FormPost& request);

}  // namespace silica
