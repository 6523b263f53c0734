#include "workspace/secrets.hpp"

#include <array>

#include "base/path.hpp"
#include "base/strings.hpp"

namespace silica {
namespace {

using namespace std::string_view_literals;

constexpr std::array k_extensions{"env"sv,      "pem"sv,  "key"sv, "p8"sv,  "p12"sv,    "pfx"sv,    "jks"sv,
                                  "keystore"sv, "kdbx"sv, "ppk"sv, "gpg"sv, "tfvars"sv, "tfstate"sv};

/// Secret with the extension of a data file or with none, but `credentials.py` and `secrets.md` are not.
bool is_secret_stem(std::string_view stem) {
  return stem == "credentials" || stem == "secrets" || stem == "secret" || stem.ends_with("_credentials") ||
         stem.ends_with("-credentials") || stem.starts_with("client_secret") || stem == "service-account" ||
         stem == "service_account";
}

bool is_ssh_key(std::string_view name) {
  return name.starts_with("id_") && !name.ends_with(".pub") &&
         has_word("rsa dsa ecdsa ed25519", name.substr(3, name.find_first_of("._-", 3) - 3));
}

bool is_in_secret_folder(std::string_view path) {
  if (!path.starts_with('.') && !has_text(path, "/.")) return false;
  const std::string rooted = cat('/', path);
  return has_text(rooted, "/.ssh/") || has_text(rooted, "/.gnupg/") || has_text(rooted, "/.aws/") ||
         rooted.ends_with("/.kube/config") || rooted.ends_with("/.docker/config.json") ||
         (has_text(rooted, "/.git/") && rooted.ends_with("/config"));  // remotes' URLs carry tokens
}

}  // namespace

bool is_secret_path(std::string_view path) {
  const std::string name = ascii_lower(file_name(path));
  if (name.starts_with('.') && (name.starts_with(".env") || is_secret_stem(file_stem(name.substr(1))) ||
                                has_word(".netrc .npmrc .pypirc .pgpass .htpasswd .dockercfg .vault-token", name))) {
    return true;
  }
  const std::string extension = extension_of(name);
  if (is_secret_stem(file_stem(name))) {
    if (extension.empty() || has_word("json yaml yml toml ini cfg conf xml csv txt properties", extension)) return true;
  }
  return contains(k_extensions, extension) || is_ssh_key(name) || is_in_secret_folder(path);
}

bool is_private_key(std::string_view text) {
  constexpr size_t k_searched = 8192;
  text = trim_left(text.substr(0, k_searched));
  if (text.starts_with("PuTTY-User-Key-File-") || text.starts_with("AGE-SECRET-KEY-")) return true;
  const bool may_be_key = text.starts_with("-----BEGIN ") || text.starts_with('{');
  return may_be_key && (has_text(text, "PRIVATE KEY-----") || has_text(text, "PRIVATE KEY BLOCK-----"));
}

}  // namespace silica
