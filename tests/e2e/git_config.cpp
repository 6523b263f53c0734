// Wherever git finds its excludes file, we find the same one. The real git is the judge.

#include "support/catch.hpp"
#include "support/locations.hpp"
#include "support/mcp_session.hpp"

namespace silica::test {
namespace {

constexpr const char* hiding_config = "[core]\n\texcludesFile = ~/hidden\n";

void prepare_repository(const Sandbox& box) {
  box.git({"init", "--initial-branch", "topic/one"});
  box.write("a.md", "walnut\n");
  box.write("mine.md", "walnut\n");
  box.write(box.home() / "hidden", "mine.md\n");
  box.write(box.home() / "hiding.inc", hiding_config);
}

void check_agrees_with_git(const Sandbox& box, bool is_hidden, const RunOptions& options = {}) {
  Launch git = box.launch({"ls-files", "--others", "--exclude-standard"}, options);
  git.program = git_program();
  const Strings listed = split(Process(git).finish().out);
  CHECK(listed == (is_hidden ? Strings{"a.md"} : Strings{"a.md", "mine.md"}));
  CHECK(box.found("walnut", options) == listed);
}

TEST_CASE("conditional includes hide what they hide from git", "[ignore]") {
  const Sandbox box;
  prepare_repository(box);
  box.git({"remote", "add", "origin", "https://forge.invalid/team/app.git"});
  const std::string top = box.root().parent_path();
  for (const auto& [condition, holds] :
       std::vector<std::pair<std::string, bool>>{{"gitdir:" + top + "/", true},
                                                 {"gitdir:" + top + "/root", false},
                                                 {"gitdir:" + top + "/r*/.git", true},
                                                 {"gitdir:root/", true},
                                                 {"gitdir:ROOT/", false},
                                                 {"gitdir/i:ROOT/", true},
                                                 {"gitdir:~/", false},
                                                 {"gitdir:./", false},
                                                 {"onbranch:topic/", true},
                                                 {"onbranch:topic", false},
                                                 {"onbranch:t*/one", true},
                                                 {"hasconfig:remote.*.url:https://forge.invalid/team/**", true},
                                                 {"hasconfig:remote.*.url:https://forge.invalid/*", false},
                                                 {"unknown:x", false}}) {
    INFO(condition);
    box.write(box.home() / ".gitconfig", "[includeIf \"" + condition + "\"]\n\tpath = hiding.inc\n");
    check_agrees_with_git(box, holds);
  }
}

TEST_CASE("git's configuration is read in its syntax", "[ignore]") {
  const Sandbox box;
  prepare_repository(box);
  box.write(box.home() / "my #1 list", "mine.md\n");
  for (const auto& [config, hides] : std::vector<std::pair<std::string, bool>>{
           {"\xEF\xBB\xBF[CORE] EXCLUDESFILE=~/hidden ; why\r\n", true},
           {"[core]\nexcludesfile = \"~/my #1\" list  # why\n", true},
           {"[core]\nexcludesfile = ~/hid\\\nden\n", true},
           {"[core \"other\"]\nexcludesfile = ~/hidden\n", false},
           {"[alias]\nx = \"a \\\n[core] excludesfile = ~/hidden\"\n", false},
           {std::string(hiding_config) + "excludesfile =\n", false},
           {"[include]\n" + repeat("path = none\n", 6) + "path = ~/hiding.inc\n", true}}) {
    INFO(config);
    box.write(box.home() / ".gitconfig", config);
    check_agrees_with_git(box, hides);
  }
}

TEST_CASE("each of git's configuration files can name the excludes", "[ignore]") {
  const Sandbox box;
  prepare_repository(box);
  const std::string hiding = box.home() / "hiding.inc";
  check_agrees_with_git(box, true, {.variables = {{"GIT_CONFIG_GLOBAL", hiding}}});
  check_agrees_with_git(box, true, {.variables = {{"GIT_CONFIG_SYSTEM", hiding}}});
  check_agrees_with_git(box, false, {.variables = {{"GIT_CONFIG_SYSTEM", hiding}, {"GIT_CONFIG_NOSYSTEM", "1"}}});
  check_agrees_with_git(
      box, true,
      {.variables = {
           {"GIT_CONFIG_COUNT", "1"}, {"GIT_CONFIG_KEY_0", "core.excludesFile"}, {"GIT_CONFIG_VALUE_0", "~/hidden"}}});
  box.write(box.home() / ".gitconfig", hiding_config);
  check_agrees_with_git(box, false, {.variables = {{"GIT_CONFIG_GLOBAL", "/dev/null"}}});
  box.remove(box.home() / ".gitconfig");
  box.write(".git/config.worktree", hiding_config);
  check_agrees_with_git(box, false);
  box.git({"config", "extensions.worktreeConfig", "true"});
  check_agrees_with_git(box, true);
}

TEST_CASE("a server follows a switch to a branch with excludes of its own", "[ignore]") {
  const Sandbox box;
  prepare_repository(box);
  box.adopt();
  box.write(box.home() / ".gitconfig", "[includeIf \"onbranch:client\"]\n\tpath = hiding.inc\n");
  McpSession session(box);
  session.initialize();
  CHECK(hit_paths(session.search_when_ready("walnut")) == Strings{"a.md", "mine.md"});
  box.git({"switch", "--create", "client"});
  CHECK(hit_paths(session.search_when_ready("walnut")) == Strings{"a.md"});
}

}  // namespace
}  // namespace silica::test
