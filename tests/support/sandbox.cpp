#include "support/sandbox.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "support/catch.hpp"
#include "support/locations.hpp"

namespace silica::test {
namespace {

constexpr uid_t nobody = 65534;

void hand_over(const fs::path& folder, uid_t user) {
  checked(lchown(folder.c_str(), user, user), "lchown");
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    checked(lchown(entry.path().c_str(), user, user), "lchown");
  }
}

// A folder that a test locked cannot be emptied.
void unlock(const fs::path& folder) {
  std::error_code ignored;
  fs::permissions(folder, fs::perms::owner_all, fs::perm_options::add, ignored);
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (fs::is_directory(entry.symlink_status(ignored))) unlock(entry.path());
  }
}

std::string describe(const Strings& arguments, const Result& result) {
  std::string text = "silica-core";
  for (const std::string& argument : arguments) text += " '" + argument.substr(0, 200) + "'";
  return text + "\nstdout: " + result.out.substr(0, 2000) + "\nstderr: " + result.err.substr(0, 4000);
}

}  // namespace

std::string read_file(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

Strings files_under(const fs::path& folder) {
  Strings paths;
  std::error_code ignored;  // Files may come and go under a running indexer.
  for (fs::recursive_directory_iterator entry(folder, ignored), end; entry != end; entry.increment(ignored)) {
    if (entry->is_regular_file(ignored)) paths.push_back(entry->path().lexically_relative(folder).string());
  }
  return distinct(paths);
}

Sandbox::Sandbox() {
  std::string pattern = (fs::temp_directory_path() / "silica-test-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  base_ = fs::canonical(pattern);
  for (const fs::path& folder : {root(), home(), outside()}) fs::create_directory(folder);
}

Sandbox::~Sandbox() {
  unlock(base_);
  std::error_code ignored;
  fs::remove_all(base_, ignored);
}

fs::path Sandbox::place(const fs::path& path) const {
  fs::path full = root() / path;
  fs::create_directories(full.parent_path());
  return full;
}

void Sandbox::write(const fs::path& path, std::string_view content) const {
  std::ofstream file(place(path), std::ios::binary);
  if (!(file << content << std::flush)) throw std::runtime_error("cannot write " + path.string());
}

void Sandbox::link(const fs::path& path, const fs::path& target) const {
  fs::create_symlink(target, place(path));
}

void Sandbox::rename(const fs::path& from, const fs::path& to) const {
  fs::rename(root() / from, place(to));
}

void Sandbox::remove(const fs::path& path) const {
  if (fs::remove_all(root() / path) == 0) throw std::runtime_error("nothing to remove at " + path.string());
}

void Sandbox::write_many(const fs::path& folder, int count, const std::string& text) const {
  for (int number = 1; number <= count; ++number) {
    const std::string name = std::to_string(number);
    write(folder / (name + ".md"), text + "\n\n" + numbered("filler" + name + "x% ", 40) + "\n");
  }
}

Launch Sandbox::launch(const Strings& arguments, const RunOptions& overrides) const {
  Launch result{silica_program(), arguments, overrides.variables, root() / overrides.folder, overrides.limits};
  result.variables.insert({{"HOME", home().string()}, {"SILICA_HOME", silica_home().string()}, {"PATH", ""}});
  for (const char* name : {"SILICA_WATCH", "ASAN_OPTIONS", "LSAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS"}) {
    if (const char* value = std::getenv(name)) result.variables.emplace(name, value);
  }
  for (const std::string& name : overrides.unset) result.variables.erase(name);
  if (overrides.unprivileged && geteuid() == 0) {
    hand_over(base_, nobody);
    result.user = nobody;
  }
  return result;
}

Result Sandbox::run(const Strings& arguments, const RunOptions& overrides) const {
  return Process(launch(arguments, overrides)).finish();
}

std::string Sandbox::git(const Strings& arguments) const {
  Launch command = launch(arguments, {.variables = {{"GIT_CONFIG_NOSYSTEM", "1"}}});
  command.program = git_program();
  const Result result = Process(command).finish();
  INFO(result.err);
  REQUIRE(result.code == 0);
  return result.out;
}

Json Sandbox::ok(const Strings& arguments, const RunOptions& overrides) const {
  const Result result = run(arguments, overrides);
  INFO(describe(arguments, result));
  REQUIRE(result.code == 0);
  Json reply = result.json();
  REQUIRE_FALSE(reply.contains("error"));
  REQUIRE((reply.is_array() || is_text(reply["root"])));
  return reply;
}

Json Sandbox::failure(const Strings& arguments, const RunOptions& overrides) const {
  const Result result = run(arguments, overrides);
  INFO(describe(arguments, result));
  REQUIRE(result.code == 1);
  Json reply = result.json();
  REQUIRE(is_text(reply["error"]["code"]));
  REQUIRE(is_text(reply["error"]["hint"]));
  return reply;
}

std::string Sandbox::error_code(const Strings& arguments, const RunOptions& overrides) const {
  return failure(arguments, overrides)["error"]["code"];
}

Json Sandbox::search(const std::string& query, const Strings& flags) const {
  return ok(Strings{"search", query} + flags);
}

Json Sandbox::read(const std::string& path, const Strings& flags) const {
  return ok(Strings{"read", path} + flags);
}

std::string Sandbox::text(const Strings& arguments, const RunOptions& overrides) const {
  const Result result = run(Strings{"-t"} + arguments, overrides);
  INFO(result.err);
  REQUIRE(result.code == 0);
  return result.out;
}

Json Sandbox::top_hit(const std::string& query, const Strings& flags) const {
  Json reply = search(query, flags);
  INFO(reply);
  REQUIRE_FALSE(reply["hits"].empty());
  return reply["hits"][0];
}

Strings Sandbox::found(const std::string& query, const RunOptions& overrides) const {
  return hit_paths(ok({"search", query, "-k", "1000", "--per-doc", "1", "--width", "40"}, overrides));
}

Strings Sandbox::indexed() const {
  index();
  Strings paths = column(files({"--status", "indexed", "--limit", "10000"})["files"], "path");
  std::erase(paths, "vault.yaml");
  return distinct(paths);
}

Json Sandbox::row(const std::string& path, const RunOptions& overrides) const {
  const Strings filter = path.ends_with('/') ? Strings{"--status", "excluded"} : Strings{};
  return row_with(ok(Strings{"files", "--limit", "10000"} + filter, overrides)["files"], "path", path);
}

}  // namespace silica::test
