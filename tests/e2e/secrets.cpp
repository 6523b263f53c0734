// Which files count as secrets, and what becomes of a key in any other. Every value here is made up, and is put
// together at run time so that no scanner takes this file for a leak.

#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/pdf.hpp"

namespace silica::test {
namespace {

const std::string key_line = repeat("Marzipan42", 6) + "abcd";

std::string pem(const std::string& label, const std::string& line_end = "\n") {
  return "-----BEGIN " + label + "-----" + line_end + key_line + line_end + key_line + line_end +
         "Marzipan==" + line_end + "-----END " + label + "-----";
}

void check_nothing_stored(const Sandbox& box) {
  for (const std::string& name : files_under(box.silica_home())) {
    const std::string bytes = read_file(box.silica_home() / name);
    CHECK_FALSE((contains(bytes, "Marzipan") || contains(bytes, "marzipan")));
  }
}

TEST_CASE("the names that tools keep their secrets under are refused", "[safety]") {
  const Sandbox box;
  const Strings secrets = split(
      "k8s/staging.secrets.yml deploy/redis-secret.yaml AppSecrets.plist secrets/prod/db.yaml secrets/smtp "
      "ops/.secrets/notes.md sync.secrets.yaml secrets/reset_password.txt secrets/prod/eu/app.yaml secrets/mysql.root "
      "web.env.eu1 cypress.env.json .dev.vars.staging secrets.json.decrypted eks.kubeconfig "
      "ansible/vault_pass.txt .vault_pass.txt .git-credentials .boto .zsh_history office.ovpn wp-config.php "
      "api_key.txt auth.json android/key.properties res/values/secrets.xml "
      "github_token token.json rootAccessKeys.csv passwords.txt aws-creds.ini .config/gh/hosts.yml "
      ".obsidian/silica-bridge.json .npmrc.bak.20260101-101500 .git/config.worktree terraform.tfstate.backup",
      ' ');
  for (const std::string& path : secrets) box.write(path, "# do not share this with anyone\nlogin: marzipan\n");
  box.write(".silicaignore", "!*\n!.*\n");
  CHECK(box.found("marzipan").empty());
  for (const std::string& path : secrets) {
    INFO(path);
    for (const char* tool : {"read", "code-pack"})
      CHECK(mentions(box.failure({tool, path})["error"]["hint"], "secret"));
  }
  check_nothing_stored(box);
}

TEST_CASE("source and prose about secrets are searched", "[safety]") {
  const Sandbox box;
  const Strings source = split(
      "secrets/vault.rs secrets/README.md secrets/package.json secrets/Makefile config.env.js vite.env.d.ts token.py "
      "secret-manager.yaml chart/templates/db-secret.yaml playbooks/rotate_secrets.yml locales/en/password.json "
      "design/tokens.json design-token.json src/credentials/schema.json docs/external-secrets.yaml res/ic_password.xml "
      "environment.yml id_rsa_parser.go chart/templates/secret.yaml secrets.schema.json locales/en/auth.json "
      "roles/secrets/tasks/main.yml",
      ' ');
  for (const std::string& path : source) box.write(path, "walnut\n");
  box.write("docs/auth/passwords.txt",
            "Passwords\n=========\n\nA walnut is salted, and is never stored as it was typed.\n");
  box.write("bin/new-token", "#!/bin/sh\necho walnut\n");
  CHECK(hit_paths(box.search("walnut", {"-k", "50"})) ==
        distinct(source + Strings{"docs/auth/passwords.txt", "bin/new-token"}));
}

TEST_CASE("a file that is a key below some comments is refused", "[safety]") {
  const Sandbox box;
  box.write("a", "# made in May\n\n; for the backup host\n" + pem("EC PRIVATE KEY") + "\n");
  box.write("b.txt", "// staging\r\n" + pem("PGP PRIVATE KEY BLOCK", "\r\n"));
  box.write("secret-mail.yaml", "kind: Secret\nstringData:\n  login: marzipan\n");
  box.write("c", "# public key: age1x\nAGE-SECRET-KEY-" + repeat("1MARZIPAN", 7) + "\n");
  CHECK(box.found("marzipan").empty());
  for (const char* path : {"a", "b.txt", "c", "secret-mail.yaml"}) {
    CHECK(contains(check_listed(box, path), "secret"));
    CHECK(box.error_code({"read", path}) == "bad_argument");
  }
}

TEST_CASE("a key or a token inside a file is redacted, and the rest is served on its own lines", "[safety]") {
  const std::string secret =
      GENERATE("tls: |\n  " + pem("RSA PRIVATE KEY", "\n  "), "KEY = \"" + pem("PRIVATE KEY", "\\n") + "\"",
               "KEY = (\"" + pem("OPENSSH PRIVATE KEY", "\\n\" +\n    \"") + "\")",
               "one line: " + pem("PRIVATE KEY", " "), "> " + pem("ENCRYPTED PRIVATE KEY", "\n> "),
               "-----BEGIN " + std::string("DSA PRIVATE KEY-----\n") + key_line, "token: ghp_" + repeat("Marzipan1", 4),
               "log = 'a\\nghp_" + repeat("Marzipan1", 4) + "'", "q%3Dghp_" + repeat("Marzipan1", 4),
               "\x1b[1;32mghp_" + repeat("Marzipan1", 4), "Bearer ya29." + repeat("Marzipan1", 5),
               "PrivateKey = " + repeat("Marzipan/1", 4) + "abc=", "\"sk-ant-" + repeat("Marzipan-", 8) + "\"",
               "aws_secret_access_key = " + repeat("Marzipan/1", 4),
               "tls.key: LS0tLS1CRUdJTiBSU0EgUFJJVkFU" + repeat("Marzipan+", 9));
  const std::string path = GENERATE("deploy.py", "runbook.md");
  INFO(secret);
  const Sandbox box;
  const std::string text = "first = 1\n" + secret + "\n\nwalnut = 2\n";
  box.write(path, text);
  CHECK(box.found("marzipan").empty());
  Json read = box.read(path);
  CHECK(mentions(read["text"], "[redacted]"));
  CHECK(split(read["text"].get<std::string>()).size() == split(text).size());
  CHECK(read["text"].get<std::string>().ends_with("\nwalnut = 2"));
  for (const Json& reply : {read, box.search("first walnut"), box.ok({"code-pack", path})})
    CHECK_FALSE(contains(reply.dump(), "Marzipan"));
  check_citation(box, box.top_hit("walnut"));
  check_nothing_stored(box);
}

TEST_CASE("text that only names a key's markers is served as it is", "[safety]") {
  const Sandbox box;
  const std::string text =
      "HEAD = '-----BEGIN RSA PRIVATE KEY-----'\nder = convertPkcs1PrivateKeyToPkcs8Format(body)\nFOOT = '-----END RSA "
      "PRIVATE KEY-----'\n"
      "hf_hub_download_with_a_long_name_of_34 = 'ghp_short xapp-status-applet-plugin-for-mate'\nid = 'AKIA" +
      std::string("IOSFODNN7EXAMPLE'\n# ghp_") + repeat("x", 36) + "\n" + pem("CERTIFICATE");
  box.write("pem.py", text);
  CHECK(box.read("pem.py")["text"] == text);
}

TEST_CASE("a key is redacted in a document and in a file too large to index", "[safety]") {
  const Sandbox box;
  box.write("vault.yaml", "limits: {source_mib: 1}\n");
  box.write("guide.pdf", simple_pdf({"Install the walnut key:\n" + pem("PRIVATE KEY"), "Then restart."}));
  // The key lies across the border of the first mebibyte, where the reader cuts.
  box.write("big.log", repeat("fifteen letters\n", 65530) + pem("PRIVATE KEY") + "\n");
  CHECK(box.found("walnut marzipan") == Strings{"guide.pdf"});
  for (const Json& reply : {box.read("guide.pdf"), box.read("big.log", {"--start", "65530"})}) {
    CHECK(mentions(reply["text"], "[redacted]"));
    CHECK_FALSE(mentions(reply["text"], "Marzipan"));
  }
  CHECK(mentions(box.failure({"read", "guide.pdf", "--image"})["error"]["hint"], "shows a key"));
  CHECK(box.read("guide.pdf", {"--section", "p. 2", "--image"})["image"]["page"] == 2);
  check_nothing_stored(box);
}

TEST_CASE("no other name for a secret or for the way out of the root is served", "[safety]") {
  const Sandbox box;
  box.write(".env", "TOKEN=Marzipan\n");
  box.write(box.outside() / "far.md", "Marzipan\n");
  // Wine gives `.env` the short name `ENV~YUFB`, and Windows `ENV~1`.
  for (const char* name :
       {".env.", ".env ", ".ENV", ".env::$DATA", "ENV~1", "ENV~YUFB", "..\\outside\\far.md", "NUL"}) {
    CAPTURE(name);
    const Result result = box.run({"read", name});
    CHECK(result.code == 1);
    CHECK_FALSE(contains(result.out, "Marzipan"));
  }
}

TEST_CASE("a redacted key is not written back over the real one", "[safety]") {
  const Sandbox box;
  const std::string text = "The token is glpat-" + repeat("Marzipan1", 3) + ".\n";
  const std::string version = box.ok({"write-note", "a", "--body", text})["version"];
  Json read = box.read("a.md", {"--expect-version", version});
  CHECK(mentions(read["warning"], "[redacted]"));
  CHECK(box.error_code({"write-note", "a", "--body", read["text"].get<std::string>() + "\nmore"}) == "bad_argument");
  CHECK(read_file(box.root() / "a.md") == text);
  box.ok({"write-note", "a", "--body", "The token is gone.", "--expect-version", version});
}

}  // namespace
}  // namespace silica::test
