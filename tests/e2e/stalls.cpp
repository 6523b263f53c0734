// One file, one call or one other process delays no other.

#include <fcntl.h>
#include <sys/file.h>

#include <csignal>
#include <fstream>

#include "support/catch.hpp"
#include "support/checks.hpp"
#include "support/locations.hpp"
#include "support/mcp_session.hpp"
#include "support/pdf.hpp"
#include "support/wait.hpp"

namespace silica::test {
namespace {

/// The HTML parser takes quadratic time over one tag's attributes.
std::string slow_page(int attributes) {
  return "<p" + numbered(" a%=1", attributes) + ">pecan</p>";
}
constexpr int k_for_a_moment = 8000;
constexpr int k_for_hours = 1'500'000;

/// Returns the processes that extract this file, which have it as their input.
std::vector<pid_t> readers_of(const Sandbox& box, const std::string& path) {
  std::vector<pid_t> readers;
  std::error_code gone;
  for (const auto& process : fs::directory_iterator("/proc")) {
    if (fs::read_symlink(process.path() / "fd/0", gone) == box.root() / path)
      readers.push_back(std::stoi(process.path().filename()));
  }
  return readers;
}

/// Returns 0 if there is none.
pid_t reader_of(const Sandbox& box, const std::string& path) {
  const std::vector<pid_t> readers = readers_of(box, path);
  return readers.empty() ? 0 : readers.front();
}

/// Returns the reader once there is one, other than `earlier`.
pid_t signal_reader(const Sandbox& box, const std::string& path, int signal, pid_t earlier = 0) {
  pid_t reader = 0;
  const auto has_started = [&] {
    reader = reader_of(box, path);
    return reader != 0 && reader != earlier;
  };
  REQUIRE(eventually(has_started, std::chrono::milliseconds(1)));
  kill(reader, signal);
  return reader;
}

Json tool_call(int id, const std::string& tool, const Json& arguments) {
  return rpc(id, "tools/call", {{"name", tool}, {"arguments", arguments}});
}

TEST_CASE("a shell command leaves a slow document pending, and every absence says so", "[concurrent]") {
  const Sandbox box;
  box.write("vault.yaml", "limits: {extract_seconds: 86400}\n");
  box.write("a.py", "def walnut(): pass\n");
  box.write("slow.html", slow_page(k_for_hours));
  const Json reply = box.search("walnut");
  CHECK(hit_paths(reply) == Strings{"a.py"});
  CHECK(reply["index"]["pending"] == 1);
  CHECK(box.row("slow.html")["status"] == "changed");
  for (const Strings& command : {Strings{"search", "pecan"},
                                 {"find", "pecan"},
                                 {"find", "--symbol", "walnut"},
                                 {"files", "--status", "unconverted"}})
    CHECK_THAT(box.text(command), Catch::Matchers::Matches(R"([\s\S]*\b1 file.*(indexed|read)[\s\S]*)"));
  for (const std::string tool : {"code-pack", "read"})
    CHECK(mentions(box.failure({tool, "pecan"})["error"]["hint"], "1 file still to be indexed"));

  // The work goes on after the command, for as long as it is wanted.
  CHECK(eventually([&] { return reader_of(box, "slow.html") != 0; }));
  box.write("slow.html", "<p>pecan</p>");
  CHECK(eventually([&] { return reader_of(box, "slow.html") == 0; }));
  CHECK(box.found("pecan") == Strings{"slow.html"});
}

TEST_CASE("a document that was put off is found once it has been read", "[concurrent]") {
  const Sandbox box;
  box.adopt();
  box.write("slow.html", slow_page(k_for_a_moment));
  const std::string command = GENERATE("search", "index");
  Process first(box.launch(command == "index" ? Strings{command} : Strings{command, "pecan"}));
  signal_reader(box, "slow.html", SIGSTOP);
  CHECK(first.finish().json()["index"]["pending"] == (command == "index" ? 0 : 1));
  CHECK(eventually([&] { return box.found("pecan") == Strings{"slow.html"}; }));
}

TEST_CASE("calls run beside a slow one, which a cancel ends", "[mcp][concurrent][quick]") {
  const Sandbox box;
  box.write("vault.yaml", "limits: {extract_seconds: 86400}\n");
  // Nothing but the call reads a file that is ignored.
  box.write(".silicaignore", "slow.html\n");
  box.write("slow.html", slow_page(k_for_hours));
  box.write("a.md", "walnut\n");
  McpSession session(box);
  session.initialize();
  session.send(tool_call(1, "silica_read", {{"path", "slow.html"}}));
  REQUIRE(eventually([&] { return reader_of(box, "slow.html") != 0; }));
  CHECK(hit_paths(session.search_when_ready("walnut")) == Strings{"a.md"});

  SECTION("a cancel") {
    session.notify("notifications/cancelled", {{"requestId", 1}});
    CHECK(eventually([&] { return reader_of(box, "slow.html") == 0; }));
    CHECK(session.call("silica_read", {{"path", "a.md"}})["path"] == "a.md");
    CHECK(session.unasked().empty());
  }
  SECTION("the input ends with writes still to do") {
    for (int id = 2; id < 50; ++id) session.send(tool_call(id, "silica_read", {{"path", "slow.html"}}));
    for (int id = 50; id < 55; ++id)
      session.send(
          tool_call(id, "silica_write_note", {{"path", "a.md"}, {"body", std::to_string(id)}, {"append", true}}));
    CHECK(session.process().finish().code == 0);
    CHECK(squeeze(read_file(box.root() / "a.md")) == "walnut 50 51 52 53 54 ");
    CHECK(eventually([&] { return reader_of(box, "slow.html") == 0; }));
  }
}

TEST_CASE("a read that was sent after a write sees it", "[mcp][concurrent]") {
  const Sandbox box;
  box.adopt();
  McpSession session(box);
  session.initialize();
  for (int id = 0; id < 40; id += 2) {
    const std::string path = std::to_string(id) + ".md";
    session.send(tool_call(id, "silica_write_note", {{"path", path}, {"body", "walnut"}}));
    session.send(tool_call(id + 1, "silica_read", {{"path", path}}));
  }
  for (int count = 0; count < 40; ++count) CHECK_FALSE(tool_reply(session.receive()).contains("error"));
}

TEST_CASE("a file that keeps growing is searched as far as it was indexed", "[mcp][concurrent]") {
  const Sandbox box;
  box.adopt();
  box.write("n.md", "[[m]] walnut\n");
  box.write("m.md", "");
  box.write("export.txt", "pecan comes first\n" + numbered("row % of the export has nothing to say\n", 60'000));
  McpSession session(box, {}, {"--extended"});
  session.initialize();
  session.search_when_ready("pecan");
  std::ofstream growing(box.root() / "export.txt", std::ios::app);
  for (int round = 0; round < 12; ++round) {
    growing << "one more row\n" << std::flush;
    const Json reply = session.call("silica_search", {{"query", "pecan walnut"}});
    REQUIRE(hit_paths(reply) == Strings{"export.txt", "n.md"});
    CHECK(reply["index"]["pending"] == 1);
    CHECK(row_with(reply["hits"], "path", "export.txt")["line"] == 1);
    CHECK(session.call("silica_backlinks", {{"name", "m"}}) == Json{"n.md"});
  }
  growing << "almond comes last\n" << std::flush;
  CHECK(places(session.call("silica_find", {{"pattern", "almond"}})) == Strings{"export.txt:60014"});
  CHECK(hit_paths(session.search_when_ready("almond")) == Strings{"export.txt"});

  // What was indexed is no longer the file's beginning.
  box.write("export.txt", numbered("line % of another export has nothing to say\n", 70'000));
  CHECK(session.call("silica_search", {{"query", "pecan"}})["hits"].empty());
}

TEST_CASE("a hit in a growing log can be read at its version, until its lines change") {
  const Sandbox box;
  const std::string rows = numbered("row % of the export has nothing to say\n", 40'000);
  box.write("export.txt", "pecan comes first\n" + rows);
  const std::string version = box.search("pecan")["hits"][0]["version"];
  const Strings read{"read", "export.txt", "--end", "1", "--expect-version", version};
  box.write("export.txt", "pecan comes first\n" + rows + "one more row\n");
  CHECK(box.run(read).json()["text"] == "pecan comes first");
  box.write("export.txt", "hazel comes first\n" + rows + "one more row\n");
  CHECK(box.failure(read)["error"]["code"] == "changed");
}

TEST_CASE("reads of one slow document share its extraction", "[mcp][concurrent]") {
  const Sandbox box;
  box.adopt();
  box.write(".silicaignore", "slow.html\n");
  box.write("slow.html", slow_page(k_for_a_moment));
  McpSession session(box);
  session.initialize();
  for (int id = 1; id <= 4; ++id) session.send(tool_call(id, "silica_read", {{"path", "slow.html"}}));
  const pid_t first = signal_reader(box, "slow.html", SIGSTOP);
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
  CHECK(readers_of(box, "slow.html") == std::vector{first});
  kill(first, SIGCONT);
  for (int count = 0; count < 4; ++count) CHECK(mentions(tool_reply(session.receive())["text"], "pecan"));
}

TEST_CASE("a line that has grown is never quoted as it was") {
  const Sandbox box;
  box.adopt();
  box.write("export.txt", numbered("row % of the export has nothing to say\n", 40'000) + "hazel limit = 10");
  fs::create_directories(box.outside());
  fs::create_hard_link(box.root() / "export.txt", box.outside() / "link");
  McpSession session(box);
  session.initialize();
  session.search_when_ready("hazel");
  // No watcher hears of a write through the link.
  std::ofstream(GENERATE(true, false) ? box.outside() / "link" : box.root() / "export.txt", std::ios::app) << "000\n";
  for (const Json& reply : {session.call("silica_search", {{"query", "hazel"}}), box.search("hazel")}) {
    for (const Json& hit : reply["hits"]) CHECK(mentions(hit["window"], "hazel") == mentions(hit["window"], "= 10000"));
  }
  CHECK(mentions(session.search_when_ready("hazel")["hits"].at(0)["window"], "= 10000"));
}

TEST_CASE("a write that is held up delays only calls on its own note", "[mcp][concurrent]") {
  const Sandbox box;
  box.adopt();
  box.write("held/a.md", "");
  box.write("free/b.md", "");
  const Descriptor folder(checked(open((box.root() / "held").c_str(), O_RDONLY | O_CLOEXEC), "open"));
  checked(flock(folder.get(), LOCK_EX), "flock");
  McpSession session(box);
  session.initialize();
  session.send(tool_call(1, "silica_write_note", {{"path", "held/a"}, {"body", "walnut"}}));
  session.send(tool_call(2, "silica_read", {{"path", "held/a.md"}}));
  CHECK(session.call("silica_write_note", {{"path", "free/b"}, {"body", "pecan"}})["path"] == "free/b.md");
  CHECK(session.unasked().empty());
  session.notify("notifications/cancelled", {{"requestId", 1}});
  CHECK(tool_reply(session.receive())["text"].get<std::string>().empty());
}

TEST_CASE("a slow document under any name is read in the background, past a suspended index", "[concurrent]") {
  const Sandbox box;
  box.write("vault.yaml", "limits: {extract_seconds: 86400}\n");
  box.write("first.html", slow_page(k_for_hours));
  Process indexing(box.launch({"index"}));
  // Its second reader runs without the index's lock.
  signal_reader(box, "first.html", SIGSTOP, signal_reader(box, "first.html", SIGSTOP));
  indexing.send_signal(SIGSTOP);
  const std::string strokes = repeat("0 0 m 9 9 l S\n", 200'000);
  box.write("download.txt", make_raw_pdf({.pages = Strings(2, strokes + pdf_text(72, 700, "almond"))}));
  Process search(box.launch({"search", "almond"}));
  signal_reader(box, "download.txt", SIGSTOP);
  CHECK(search.finish().json()["index"]["pending"] == 2);
  CHECK(eventually([&] { return box.found("almond") == Strings{"download.txt"}; }));
}

TEST_CASE("a reader that is ended from outside runs again", "[concurrent]") {
  const Sandbox box;
  box.adopt();
  box.write("page.html", slow_page(k_for_a_moment));
  Process indexing(box.launch({"index"}));
  const pid_t first = signal_reader(box, "page.html", SIGTERM);
  SECTION("once") {
    CHECK(indexing.finish().json()["failed"].empty());
  }
  SECTION("twice, which is not held against the file") {
    signal_reader(box, "page.html", SIGHUP, first);
    indexing.finish();
    CHECK(contains(check_listed(box, "page.html", "failed"), "tried again"));
    box.index();
  }
  CHECK(box.found("pecan") == Strings{"page.html"});
}

TEST_CASE("the time for which a reader is held up does not count against it", "[concurrent]") {
  const Sandbox box;
  box.write("vault.yaml", is_sanitized() ? "" : "limits: {extract_seconds: 2}\n");
  box.write("page.html", slow_page(k_for_a_moment));
  Process indexing(box.launch({"index"}));
  const pid_t reader = signal_reader(box, "page.html", SIGSTOP);
  std::this_thread::sleep_for(std::chrono::milliseconds(2500));
  kill(reader, SIGCONT);
  CHECK(indexing.finish().json()["failed"].empty());
  CHECK(box.found("pecan") == Strings{"page.html"});
}

TEST_CASE("a document that ran past its limit is not read again until the limit changes") {
  const Sandbox box;
  box.write("vault.yaml", "limits: {extract_seconds: 1}\n");
  box.write("slow.html", slow_page(k_for_hours));
  const auto starts_reader = [&](const Strings& command) {
    Process process(box.launch(command));
    bool has_started = false;
    REQUIRE(eventually([&] { return (has_started |= reader_of(box, "slow.html") != 0, !process.running()); }));
    CHECK(contains(process.finish().out, "extract_seconds"));
    return has_started;
  };
  CHECK(starts_reader({"index"}));
  CHECK_FALSE(starts_reader({"index"}));
  CHECK_FALSE(starts_reader({"read", "slow.html"}));
  box.write("vault.yaml", "limits: {extract_seconds: 2}\n");
  CHECK(starts_reader({"index"}));
}

TEST_CASE("others work on beside a server that is suspended with the lock", "[mcp][concurrent]") {
  const Sandbox box;
  box.adopt();
  box.write("page.html", slow_page(k_for_a_moment));
  McpSession holder(box);
  holder.initialize();
  signal_reader(box, "page.html", SIGSTOP);
  holder.process().send_signal(SIGSTOP);
  box.write_many("notes", 1500, "walnut");

  const Result search = box.run({"search", "walnut"});
  CHECK_FALSE(search.json()["hits"].empty());
  CHECK(contains(search.err, "resume or end it"));
  McpSession other(box);
  other.initialize();
  CHECK(other.search_when_ready("walnut")["candidates"] == 1500);

  holder.process().send_signal(SIGCONT);
  box.write("late.md", "almond\n");
  CHECK(hit_paths(other.search_when_ready("almond pecan")) == Strings{"late.md", "page.html"});
  CHECK(box.indexed().size() == 1502);
}

}  // namespace
}  // namespace silica::test
