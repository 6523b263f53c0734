#include "base/http.hpp"

#include <curl/curl.h>

#include <memory>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/process.hpp"
#include "base/shared_library.hpp"
#include "base/strings.hpp"

namespace silica {
namespace {

const SharedLibrary& libcurl() {
  static const SharedLibrary library({"libcurl.so.4", "libcurl-gnutls.so.4"}, "install libcurl (Debian: libcurl4)");
  return library;
}

#define SILICA_CURL(name) libcurl().function<decltype(curl_##name)>("curl_" #name)

size_t append_body(char* bytes, size_t /*one*/, size_t size, void* body) {
  constexpr size_t k_largest_body = 256 * k_mebibyte;
  auto& text = *static_cast<std::string*>(body);
  if (text.size() + size > k_largest_body) return 0;
  text.append(bytes, size);
  return size;
}

}  // namespace

HttpResponse post_form(const FormPost& request) {
  const std::unique_ptr<CURL, void (*)(CURL*)> handle(SILICA_CURL(easy_init)(), SILICA_CURL(easy_cleanup));
  if (!handle) throw bad_argument("libcurl cannot be started");
  const std::unique_ptr<curl_mime, void (*)(curl_mime*)> form(SILICA_CURL(mime_init)(handle.get()),
                                                              SILICA_CURL(mime_free));
  for (const FormField& field : request.fields) {
    curl_mimepart* part = SILICA_CURL(mime_addpart)(form.get());
    SILICA_CURL(mime_name)(part, field.name.c_str());
    if (field.file_type.empty()) {
      SILICA_CURL(mime_data)(part, field.value.data(), field.value.size());
    } else {
      SILICA_CURL(mime_filedata)(part, field.value.c_str());
      SILICA_CURL(mime_type)(part, field.file_type.c_str());
    }
  }
  // Small servers do not answer `Expect: 100-continue`.
  const std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(SILICA_CURL(slist_append)(nullptr, "Expect:"),
                                                                   SILICA_CURL(slist_free_all));
  if (!request.bearer_key.empty()) {
    SILICA_CURL(slist_append)(headers.get(), ("Authorization: Bearer " + collapse_spaces(request.bearer_key)).c_str());
  }

  HttpResponse response;
  const auto set = [&](CURLoption option, auto value) { SILICA_CURL(easy_setopt)(handle.get(), option, value); };
  const std::string listed = environment_variable("no_proxy").value_or(environment_variable("NO_PROXY").value_or(""));
  set(CURLOPT_NOPROXY, (listed == "*" ? listed : "localhost,127.0.0.1,::1," + listed).c_str());
  set(CURLOPT_URL, request.url.c_str());
  set(CURLOPT_MIMEPOST, form.get());
  set(CURLOPT_HTTPHEADER, headers.get());
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_CONNECTTIMEOUT, 10L);
  set(CURLOPT_TIMEOUT, static_cast<long>(request.time_limit.count()));
  set(CURLOPT_WRITEFUNCTION, append_body);
  set(CURLOPT_WRITEDATA, &response.body);
  if (!request.url.starts_with("http://") && !request.url.starts_with("https://"))
    throw bad_argument("the URL must start with http:// or https://");
  if (const CURLcode result = SILICA_CURL(easy_perform)(handle.get()); result != CURLE_OK)
    throw bad_argument(SILICA_CURL(easy_strerror)(result));
  SILICA_CURL(easy_getinfo)(handle.get(), CURLINFO_RESPONSE_CODE, &response.status);
  return response;
}

}  // namespace silica
