// A running server misses no change, however it comes about.

#include <unistd.h>

#include <csignal>

#include "support/catch.hpp"
#include "support/mcp_session.hpp"
#include "support/wait.hpp"

namespace silica::test {
namespace {

Strings found_by(McpSession& session, const std::string& word) {
  return hit_paths(session.search_when_ready({{"query", word}, {"k", 100}}));
}

std::size_t count_in(McpSession& session, const std::string& word) {
  return session.search_when_ready(word)["candidates"];
}

TEST_CASE("a server follows moved folders and changed rules", "[concurrent]") {
  const Sandbox box;
  box.adopt();
  box.write("a/deep/one.md", "walnut\n");
  box.write("b/two.md", "walnut\n");
  // On macOS and Windows a server has no watcher, and walks.
  McpSession session(box, {.variables = {{"SILICA_WATCH", GENERATE("1", "0")}}});
  session.initialize();
  CHECK(found_by(session, "walnut") == Strings{"a/deep/one.md", "b/two.md"});
  box.rename("a", "b/c");
  CHECK(found_by(session, "walnut") == Strings{"b/c/deep/one.md", "b/two.md"});
  box.write("b/c/deep/one.md", "almond\n");
  CHECK(found_by(session, "almond") == Strings{"b/c/deep/one.md"});
  box.write("b/.gitignore", "deep/\n");
  CHECK(found_by(session, "almond").empty());
  box.write("b/c/deep/three.md", "almond\n");
  box.write(".silicaignore", "!deep/\ntwo.md\n");
  CHECK(found_by(session, "almond walnut") == Strings{"b/c/deep/one.md", "b/c/deep/three.md"});
  box.write("b/__pycache__/x.md", "pecan\n");
  box.write("b/build/x.md", "pecan\n");
  CHECK(found_by(session, "pecan") == Strings{"b/build/x.md"});
  box.write("b/Makefile", "");
  CHECK(found_by(session, "pecan").empty());
  box.rename("b/__pycache__", "b/kept");
  CHECK(found_by(session, "pecan") == Strings{"b/kept/x.md"});
  box.rename("b/c", box.outside() / "c");
  CHECK(found_by(session, "almond").empty());
}

TEST_CASE("an edit behind an overflow of the kernel's queue is seen", "[concurrent]") {
  const int room = std::stoi(read_file("/proc/sys/fs/inotify/max_queued_events"));
  if (room > 100'000) SKIP_TEST("the queue is too long to fill");
  const Sandbox box;
  box.adopt();
  box.write("quiet/a.md", "walnut\n");
  box.write("busy/0.md", "");
  McpSession session(box);
  session.initialize();
  found_by(session, "walnut");
  session.process().send_signal(SIGSTOP);
  for (int i = 0; i < room; ++i) box.write("busy/" + std::to_string(i % 2) + ".md", "noise");
  box.write("quiet/a.md", "almond\n");
  session.process().send_signal(SIGCONT);
  CHECK(found_by(session, "almond") == Strings{"quiet/a.md"});
}

TEST_CASE("a server whose quota of watches runs out still sees every edit", "[concurrent]") {
  const Sandbox box;
  box.adopt();
  for (const char* folder : {"a", "b", "c", "d"}) box.write(fs::path(folder) / "x.md", "walnut\n");
  // The quota of a user namespace of its own binds no other process.
  Launch launch = box.launch({});
  const Strings within_quota{"-Ur", "/bin/sh",     "-c", R"(echo 2 > /proc/sys/user/max_inotify_watches && exec "$@")",
                             "sh",  launch.program};
  launch.program = "/usr/bin/unshare";
  launch.arguments = within_quota + Strings{"--version"};
  if (access(launch.program.c_str(), X_OK) != 0 || Process(launch).finish().code != 0)
    SKIP_TEST("there are no user namespaces");
  launch.arguments = within_quota + Strings{"mcp"};
  McpSession session(launch);
  session.initialize();
  CHECK(count_in(session, "walnut") == 4);
  for (const std::string folder : {"a", "b", "c", "d"}) {
    box.write(folder + "/x.md", "almond " + folder + "q\n");
    CHECK(found_by(session, folder + "q") == Strings{folder + "/x.md"});
  }
}

TEST_CASE("two servers and a shell share one index through a branch switch", "[concurrent][quick]") {
  const Sandbox box;
  box.adopt();
  box.git({"init", "-q", "-b", "old"});
  const auto commit = [&] {
    box.git({"add", "-A"});
    box.git({"-c", "user.name=a", "-c", "user.email=a@example.org", "commit", "-qm", "a"});
  };
  box.write_many("both", 1200, "walnut");
  box.write_many("only-old", 600, "walnut");
  commit();
  box.git({"checkout", "-qb", "new"});
  box.remove("only-old");
  box.write_many("both", 1200, "almond");
  box.write_many("only-new", 300, "almond");
  commit();
  McpSession first(box);
  McpSession second(box);
  first.initialize();
  second.initialize();
  CHECK(count_in(first, "almond") == 1500);
  box.git({"checkout", "-q", "old"});
  CHECK(second.call("silica_search", {{"query", "almond"}})["hits"].empty());
  CHECK(box.search("almond")["hits"].empty());
  CHECK(count_in(first, "walnut") == 1800);
  CHECK(count_in(second, "walnut") == 1800);
  CHECK(box.index()["changed"] == 0);
}

}  // namespace
}  // namespace silica::test
