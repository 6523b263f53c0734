#include "workspace/secrets.hpp"

#include <array>

#include "analysis/natural_language.hpp"
#include "analysis/tokenizer.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "workspace/builtin_skips.hpp"

namespace silica::workspace {
namespace {

using namespace std::string_view_literals;

// All names are in lower case.
constexpr std::string_view k_secret_extensions =
    "env pem key p8 p12 pfx pkcs8 pkcs12 jks jceks keystore keytab kdb kdbx psafe3 keychain keychain-db ppk gpg ovpn "
    "tfvars tfstate kubeconfig publishsettings secret secrets credentials token password passwd htpasswd";

constexpr std::string_view k_secret_dot_names =
    ".netrc .npmrc .pypirc .pgpass .pg_service.conf .my.cnf .mylogin.cnf .htpasswd .htdigest .dockercfg .s3cfg .boto "
    ".passwd-s3fs .flaskenv .dev.vars .terraformrc .databrickscfg .sentryclirc .authinfo .fetchmailrc .msmtprc "
    ".smbcredentials .ftpconfig .remote-sync.json .tugboat .rhosts .xauthority .erlang.cookie .claude.json .history "
    ".vault-token .vault_pass .vault-pass .vault_pass.txt .vault-pass.txt .token .password .passwd .secrets.baseline";

/// silica-bridge.json is our own Obsidian bridge's discovery file, which holds its token.
constexpr std::string_view k_secret_names =
    "_netrc htpasswd pgpass.conf terraform.rc rclone.conf wp-config.php local.settings.json sftp-config.json "
    "rootkey.csv key.properties keystore.properties sentry.properties "
    "recentservers.xml sitemanager.xml settings-security.xml claude_desktop_config.json silica-bridge.json";

constexpr std::string_view k_secret_dot_folders =
    ".env .envs .ssh .gnupg .aws .azure .secrets .secret .credentials .password-store";

/// The path suffixes of files where tools keep their logins.
constexpr std::array k_login_files{
    "/.kube/config"sv,        "/.docker/config.json"sv,     "/.config/gh/hosts.yml"sv, "/.config/hub"sv,
    "/.composer/auth.json"sv, "/.codex/auth.json"sv,        "/.m2/settings.xml"sv,     "/.gradle/gradle.properties"sv,
    "/.vscode/sftp.json"sv,   "/.idea/webservers.xml"sv,    "/.bundle/config"sv,       "/huggingface/stored_tokens"sv,
    "/huggingface/token"sv,   "/silica-bridge/data.json"sv, "/.silica/repl_history"sv};

constexpr std::string_view k_config_extensions =
    "json yaml yml toml ini cfg conf cnf xml csv properties plist xcconfig xls xlsx ods";

/// A name that ends in one of these, ignoring separators, holds secrets.
constexpr std::array k_secret_endings{"secret"sv,      "secrets"sv, "credential"sv,
                                      "credentials"sv, "creds"sv,   "kubeconfig"sv};
/// A name that ends in one of these either holds secrets or is a document about them.
constexpr std::array k_password_endings{"password"sv,  "passwords"sv,  "passwd"sv,       "passphrase"sv,
                                        "vaultpass"sv, "token"sv,      "apikey"sv,       "apikeys"sv,
                                        "accesskey"sv, "accesskeys"sv, "privatekey"sv,   "secretkey"sv,
                                        "masterkey"sv, "accountkey"sv, "secretkeybase"sv};

constexpr std::string_view k_environment_names =
    "local dev development test testing staging stage qa uat prod production live example sample";

constexpr std::string_view k_source_extensions =
    "js mjs cjs jsx ts mts cts tsx py pyi rb go rs php java kt cs c h cpp hpp ex exs lua nix sh vue html md mdx rst";

enum class Suspicion { none, if_only_values, unless_prose, certain };

/// These stems mark a secret with a data extension or none. `credentials.py` and `secrets.md` are not secrets.
bool is_secret_stem(std::string_view stem) {
  return stem == "credentials" || stem == "secrets" || stem == "secret" || stem.ends_with("_credentials") ||
         stem.ends_with("-credentials") || stem.starts_with("client_secret") || stem == "service-account" ||
         stem == "service_account" || stem == "kubeconfig";
}

/// `id_rsa` and `id_rsa_work` are keys, but not `id_rsa.pub` or `id_rsa_parser.py`.
bool is_ssh_key(std::string_view name) {
  return name.starts_with("id_") &&
         has_word("rsa dsa ecdsa ed25519", name.substr(3, name.find_first_of("._-", 3) - 3)) &&
         (!contains(name, '.') || name.ends_with(".txt"));
}

/// Strips backup, decryption and environment suffixes from a name, since a copy of a secret is also a secret.
std::string without_copy_marks(std::string name) {
  while (name.ends_with('~')) name.pop_back();
  if (name.size() > 2 && name.starts_with('#') && name.ends_with('#')) name = name.substr(1, name.size() - 2);
  const auto is_mark = [](const std::string& extension) {
    return has_word("bak backup old orig save tmp dec decrypted plain", extension) ||
           has_word(k_environment_names, extension) ||
           (!extension.empty() && extension.find_first_not_of("0123456789-") == std::string::npos);
  };
  while (is_mark(extension_of(name))) name.resize(without_extension(name).size());
  if (const size_t space = name.find(' '); space != std::string::npos) {
    const std::string added = name.substr(space, name.find('.', space) - space);
    if (replace_all(added, "copy", "").find_first_not_of(" -()0123456789") == std::string::npos)
      name.erase(space, added.size());
  }
  return name;
}

bool has_folder(std::string_view folders, std::string_view names) {
  return std::ranges::any_of(split(folders, '/'), [&](std::string_view folder) { return has_word(names, folder); });
}

bool is_tool_login(std::string_view folders, std::string_view name) {
  if (!folders.starts_with('.') && !contains(folders, "/.")) return false;
  const std::string rooted = str_cat('/', folders, '/', name);
  return has_folder(folders, k_secret_dot_folders) ||
         std::ranges::any_of(k_login_files, [&](std::string_view end) { return rooted.ends_with(end); }) ||
         (contains(rooted, "/.git/") && name.starts_with("config"));  // Remote URLs may contain tokens.
}

/// `app.env.eu1` and `cypress.env.json` hold variables, but `config.env.js` is source.
bool is_dotenv(std::string_view name, std::string_view extension) {
  return (name.starts_with(".env") && extension != "md") || name.starts_with(".dev.vars") ||
         (contains(name, ".env.") && !has_word(k_source_extensions, extension));
}

bool has_secret_name(std::string_view name, std::string_view extension) {
  if (name.starts_with('.') &&
      (has_word(k_secret_dot_names, name) || name.ends_with("_history") || is_secret_stem(file_stem(name.substr(1)))))
    return true;
  return has_word(k_secret_extensions, extension) || is_dotenv(name, extension) || is_ssh_key(name) ||
         has_word(k_secret_names, name) || name.starts_with("bitwarden_export");
}

/// Splits a stem into words, dropping trailing environment names, as in `secrets.prod`.
std::vector<std::string> words_of_stem(std::string_view stem) {
  std::string spaced(stem);
  std::ranges::replace_if(spaced, [](char c) { return c == '.' || c == '-' || c == '_'; }, ' ');
  const std::vector<std::string_view> pieces = split(spaced, ' ');
  std::vector<std::string> words(pieces.begin(), pieces.end());
  while (words.size() > 1 && has_word(k_environment_names, words.back())) words.pop_back();
  return words;
}

/// Whether the file is a workflow, template, translation or schema, which mentions secrets but holds none.
bool is_about_secrets(std::string_view folders, const std::vector<std::string>& words) {
  return has_folder(folders, "workflows templates locale locales lang i18n l10n translations res") ||
         std::ranges::any_of(words,
                             [](const std::string& word) { return has_word("design external schema openapi", word); });
}

/// `rotate-secrets.yml` is a job, but `sync.secrets.yaml` holds the secrets of a service named sync.
bool names_action(std::string_view stem) {
  constexpr std::string_view k_actions =
      "change check confirm create delete detect edit forgot generate get ic list recover reset rotate scan set sync "
      "update validate verify";
  return !contains(stem, '.') &&
         std::ranges::any_of(words_of_stem(stem), [&](const std::string& word) { return has_word(k_actions, word); });
}

/// Whether the file is in a secrets folder. Build files are exempt, since a package may also be named `secrets`.
bool is_in_secrets_folder(std::string_view folders, std::string_view written_name, std::string_view name) {
  const size_t top = str_cat('/', folders, '/').rfind("/secrets/");
  const bool is_inside =
      has_word("secret credentials", file_name(folders)) ||
      (top != std::string::npos && !has_folder(folders.substr(top), "src lib test tests docs tasks handlers meta"));
  return is_inside && !is_project_manifest(written_name) && !name.starts_with("tsconfig") && !name.starts_with('.') &&
         !has_word(
             "readme readme.txt license owners codeowners build kconfig dockerfile project.json chart.yaml "
             "kustomization.yaml requirements.txt _category_.json",
             name);
}

/// Every walk asks about every file, so the commonest kinds are answered before any list of names is searched.
bool is_plain_source(std::string_view path) {
  constexpr std::array k_endings{".py"sv, ".js"sv, ".ts"sv,   ".c"sv,  ".h"sv,  ".cpp"sv,
                                 ".go"sv, ".rs"sv, ".java"sv, ".md"sv, ".rst"sv};
  return std::ranges::any_of(k_endings, [&](std::string_view ending) { return path.ends_with(ending); }) &&
         !path.starts_with('.') && !contains(path, "/.");
}

Suspicion suspicion_of(std::string_view path) {
  if (is_plain_source(path)) return Suspicion::none;
  const std::string lower = ascii_lower(path);
  const std::string_view folders = parent_path(lower);
  const std::string name = without_copy_marks(std::string(file_name(lower)));
  const std::string extension = extension_of(name);
  if (has_secret_name(name, extension) || is_tool_login(folders, name)) return Suspicion::certain;

  const bool is_config = has_word(k_config_extensions, extension);
  const bool is_in_folder = (contains(folders, "secret") || contains(folders, "credentials")) &&
                            is_in_secrets_folder(folders, file_name(path), name);
  if (!is_config && !extension.empty() && extension != "txt")
    return is_in_folder && !has_word(k_source_extensions, extension) ? Suspicion::if_only_values : Suspicion::none;
  const std::string_view stem = file_stem(name);
  const std::vector<std::string> words = words_of_stem(stem);
  if (stem.ends_with(".tfvars")) return Suspicion::certain;
  const bool is_description = (has_folder(folders, "templates") && extension == "yaml") || stem.ends_with(".schema") ||
                              stem.ends_with(".openapi");
  if (is_secret_stem(stem.substr(0, stem.find('.'))) && !is_description) return Suspicion::certain;
  if (is_about_secrets(folders, words)) return Suspicion::none;
  if (name == "auth.json") return Suspicion::certain;
  if (name == "env") return Suspicion::if_only_values;

  const std::string joined = join(words, "");
  const auto ends_so = [&](std::string_view ending) { return joined.ends_with(ending); };
  const bool names_secret = is_in_folder || std::ranges::any_of(k_secret_endings, ends_so);
  const bool names_password = std::ranges::any_of(k_password_endings, ends_so);
  if (!names_secret && !names_password) return Suspicion::none;
  if (!is_in_folder && names_action(stem)) return Suspicion::none;
  // A spreadsheet cannot be checked for prose without extracting and caching its text, so its name decides.
  const bool is_sure =
      (names_secret && is_config) || (is_in_folder && names_password) || has_word("xls xlsx ods", extension);
  return is_sure ? Suspicion::certain : Suspicion::unless_prose;
}

bool is_comment(std::string_view line) {
  return line.starts_with('#') || line.starts_with(';') || line.starts_with("//") || line.starts_with("-- ");
}

/// Detects prose by its share of stop words, which lists of names and values lack.
bool is_prose(std::string_view text) {
  size_t words = 0;
  size_t stop_words = 0;
  while (!text.empty()) {
    const std::string_view line = trim(take_line(text));
    if (is_comment(line)) continue;
    analysis::Tokenizer tokenizer(line);
    for (analysis::Token token; tokenizer.next(token);) {
      words += token.has_position() ? 1 : 0;
      const bool is_stop_word = token.kind == analysis::TokenKind::word && token.folded.size() > 1 &&
                                analysis::stop_word_languages(token.folded) != 0;
      stop_words += is_stop_word || token.kind == analysis::TokenKind::unigram ? 1 : 0;
    }
  }
  return stop_words >= 2 && 7 * stop_words >= words;
}

/// Whether each line is a bare value or one assignment, as in `secrets/mysql.root`.
bool has_only_values(std::string_view text) {
  return std::ranges::all_of(split(text, '\n'), [](std::string_view line) {
    line = trim(line);
    const size_t sign = line.find_first_of(":=");
    const auto is_one_word = [](std::string_view part) { return std::ranges::none_of(trim(part), is_space); };
    return is_comment(line) || (is_one_word(line.substr(0, sign)) && is_one_word(line.substr(sign + 1)));
  });
}

/// A Helm template looks the same but has only `{{` placeholders, so it is not a secret.
bool is_kubernetes_secret(std::string_view path, std::string_view head) {
  return contains(file_name(path), "secret") && has_word("yaml yml", extension_of(path)) &&
         contains(head, "kind: Secret") && (contains(head, "\ndata:") || contains(head, "\nstringData:")) &&
         !contains(head, "{{");
}

bool begins_as_key(std::string_view text) {
  const bool has_pem = contains(text, "PRIVATE KEY-----") || contains(text, "PRIVATE KEY BLOCK-----");
  const auto starts = [&](std::string_view start) { return text.starts_with(start); };
  const bool opens_with_marker = starts("-----BEGIN ") && !is_prose(text.substr(0, text.find('\n')));
  return starts("PuTTY-User-Key-File-") || starts("AGE-SECRET-KEY-") ||
         starts("---- BEGIN SSH2 ENCRYPTED PRIVATE KEY") || starts("-----BEGIN OpenVPN Static key") ||
         (has_pem && (opens_with_marker || starts("{") || starts("Bag Attributes") || starts("Private-Key:")));
}

}  // namespace

bool is_secret_path(std::string_view path) {
  return suspicion_of(path) == Suspicion::certain;
}

bool is_secret_file(std::string_view path, std::string_view head) {
  const Suspicion suspicion = head.starts_with("#!") ? Suspicion::none : suspicion_of(path);
  return (suspicion == Suspicion::unless_prose && !is_prose(head)) ||
         (suspicion == Suspicion::if_only_values && has_only_values(head)) || is_kubernetes_secret(path, head);
}

bool is_private_key(std::string_view text) {
  constexpr size_t k_searched = 8192;
  text = trim(text.substr(0, k_searched));
  if (begins_as_key(text)) return true;
  while (is_comment(text)) {
    take_line(text);
    text = trim_left(text);
  }
  // A manual may open with a heading and a sample key, but it has more text after the key.
  const size_t end = text.rfind("-----END ");
  return !text.starts_with('{') && begins_as_key(text) &&
         (end == std::string_view::npos || !contains(text.substr(end), '\n'));
}

}  // namespace silica::workspace
