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
         stem == "service_account" || stem == "kubeconfig";
}

/// `id_rsa` and `id_rsa_work`, but not `id_rsa.pub` or `id_rsa_parser.py`.
bool is_ssh_key(std::string_view name) {
  return name.starts_with("id_") &&
         has_word("rsa dsa ecdsa ed25519", name.substr(3, name.find_first_of("._-", 3) - 3)) &&
         (!contains(name, '.') || name.ends_with(".txt"));
}

/// A copy of a secret is a secret.
std::string without_copy_marks(std::string name) {
  while (name.ends_with('~')) name.pop_back();
  if (name.size() > 2 && name.starts_with('#') && name.ends_with('#')) name = name.substr(1, name.size() - 2);
  const auto is_mark = [](const std::string& extension) {
    return has_word("bak backup old orig save local", extension) || parse_number<uint32_t>(extension);
  };
  while (is_mark(extension_of(name))) name.resize(without_extension(name).size());
  if (const size_t space = name.find(' '); space != std::string::npos) {
    const std::string added = name.substr(space, name.find('.', space) - space);
    if (replace_all(added, "copy", "").find_first_not_of(" -()0123456789") == std::string::npos)
      name.erase(space, added.size());
  }
  return name;
}

bool is_in_secret_folder(std::string_view path) {
  if (!path.starts_with('.') && !has_text(path, "/.")) return false;
  const std::string rooted = cat('/', path);
  return has_text(rooted, "/.env/") || has_text(rooted, "/.envs/") || has_text(rooted, "/.ssh/") ||
         has_text(rooted, "/.gnupg/") || has_text(rooted, "/.aws/") || rooted.ends_with("/.kube/config") ||
         rooted.ends_with("/.docker/config.json") ||
         (has_text(rooted, "/.git/") && rooted.ends_with("/config"));  // remotes' URLs carry tokens
}

}  // namespace

bool is_secret_path(std::string_view path) {
  const std::string name = without_copy_marks(ascii_lower(file_name(path)));
  if (name.starts_with('.') && (name.starts_with(".env") || is_secret_stem(file_stem(name.substr(1))) ||
                                has_word(".netrc .npmrc .pypirc .pgpass .htpasswd .dockercfg .vault-token", name))) {
    return true;
  }
  const std::string extension = extension_of(name);
  const std::string_view inner = file_stem(name);
  if (is_secret_stem(inner.substr(0, inner.find('.'))) || inner.ends_with(".tfvars")) {
    if (extension.empty() || has_word("json yaml yml toml ini cfg conf xml csv txt properties", extension)) return true;
  }
  return contains(k_extensions, extension) || is_ssh_key(name) || name == "_netrc" || is_in_secret_folder(path);
}

bool is_private_key(std::string_view text) {
  constexpr size_t k_searched = 8192;
  text = trim_left(text.substr(0, k_searched));
  const bool has_pem = has_text(text, "PRIVATE KEY-----") || has_text(text, "PRIVATE KEY BLOCK-----");
  // A program or a manual that only mentions a key starts in none of these ways.
  const auto starts = [&](std::string_view start) { return text.starts_with(start); };
  return starts("PuTTY-User-Key-File-") || starts("AGE-SECRET-KEY-") ||
         (starts("# created:") && has_text(text, "\nAGE-SECRET-KEY-")) ||
         (has_pem && (starts("-----BEGIN ") || starts("{") || starts("Bag Attributes") || starts("Private-Key:")));
}

}  // namespace silica
