#include <random>
#include <set>

#include "support/catch.hpp"
#include "support/mcp_session.hpp"

namespace silica::test {
namespace {

TEST_CASE("links resolve as Obsidian resolves them", "[quick]") {
  const Sandbox box;
  for (const char* path :
       {"Plan.md", "work/plan.md", "work/sub/plan.md", "home/My Note.md", "Café.md", "x.py", "s.mp3", "log.md",
        "v1.2.md", "0007-other.md", "docs/adr/0007-queues.md", "hidden/secret.md", "draft.md"})
    box.write(path, "");
  box.write(".silicaignore", "hidden/\ndraft.md\n");
  box.write("alias.md", "---\naliases:\n  - Other Name\n  - plan\n---\n");
  box.write(repeat("long ", 30) + "name.md", "");
  const auto [text, expected] = GENERATE(table<std::string, Strings>({
      {"[[PLAN]]", {"work/plan.md"}},
      {"[[../Plan]] [[./sub/plan.md]] [[/plan]]", {"Plan.md", "work/sub/plan.md"}},
      {"[[sub/plan#A heading|label]] ![[s.mp3]] [[x.py]]", {"work/sub/plan.md", "s.mp3", "x.py"}},
      {"[[log]] [a](../home/My%20Note.md#top) [[v1.2]] [b](<My Note.md>)", {"log.md", "home/My Note.md", "v1.2.md"}},
      {"| a |\n|---|\n| [[other name\\|label]] |", {"alias.md"}},
      {"[[cafe\xCC\x81]] and ADR-0007", {"Café.md", "docs/adr/0007-queues.md"}},
      {"---\nup: \"[[log]]\"\n---\n[r][ref]\n\n[ref]: ../x.py", {"log.md", "x.py"}},
      {"[[" + repeat("long ", 30) + "name]]", {repeat("long ", 30) + "name.md"}},
      {"`[[log]]` [[#own]] [[^block]] \\[[log]] [a](https://example.org/a.md) [b](tel:1) [c](#top)\n```\n[[log]]\n```",
       {}},
      {"[[hidden/secret]] [[draft]] [folder](../home/)", {}},
  }));
  INFO(text);
  box.write("work/source.md", text);
  CHECK(box.ok({"links", "source"}) == expected);
  CHECK(box.ok({"unresolved"}) == Json::array());
}

TEST_CASE("the link tools follow edits in a running server", "[concurrent]") {
  const Sandbox box;
  box.adopt();
  box.write("a.md", "[[b.md]] [[missing#part]] [[missing]] ![[pic.png]]");
  box.write("b.md", "no links");
  box.write("log.md", "[[a]]");
  McpSession plain(box);
  plain.initialize();
  CHECK(plain.request("tools/list")["result"]["tools"].size() == 6);
  McpSession session(box, {}, {"--extended"});
  session.initialize();
  CHECK(session.request("tools/list")["result"]["tools"].size() == 10);
  CHECK(session.call("silica_backlinks", {{"name", "[[B]]"}}) == Strings{"a.md"});
  CHECK(session.call("silica_backlinks", {{"name", "nothing"}}) == Json::array());
  CHECK(session.call("silica_orphans")["orphans"] == Strings{"a.md"});
  CHECK(column(session.call("silica_unresolved"), "target") == Strings{"missing", "pic.png"});

  box.write("b.md", "---\nalias: missing\n---\n[[a]]");
  CHECK(session.call("silica_orphans")["total"] == 0);
  box.write("pic.png", "");
  CHECK(session.call("silica_unresolved") == Json::array());
  CHECK(session.call("silica_links", {{"name", "a"}}) == Strings{"b.md", "pic.png"});
}

/// Notes in folders, many of one name, and the rules of resolution stated as simply as they can be.
struct ModelVault {
  struct Note {
    std::string folder;
    std::string name;
    Strings targets;
    std::string path() const { return folder + name + ".md"; }
  };

  explicit ModelVault(int count) {
    std::mt19937 random(7);
    const Strings folders{"", "a/", "b/", "a/x/", "b/x/", "a/x/y/"};
    for (int number = 0; static_cast<int>(notes.size()) < count; ++number) {
      for (const std::string& folder : folders) {
        if (random() % 3 == 0) notes.push_back({folder, "n" + std::to_string(number)});
      }
    }
    for (Note& note : notes) by_name.emplace(note.name, &note);
    for (Note& note : notes) {
      for (auto links = random() % 6; links > 0; --links)
        note.targets.push_back(Strings{"", "", "", "x/", "a/"}[random() % 5] + "n" +
                               std::to_string(random() % (count / 2)));
    }
  }

  std::string resolve(const Note& source, const std::string& target) const {
    std::set<std::tuple<bool, bool, std::ptrdiff_t, std::string>> choices;
    for (auto [at, end] = by_name.equal_range(target.substr(target.find('n'))); at != end; ++at) {
      const std::string path = at->second->path();
      if (!("/" + path).ends_with("/" + target + ".md")) continue;
      const bool is_whole = contains(target, "/") && path == target + ".md";
      choices.emplace(!is_whole, !path.starts_with(source.folder), std::ranges::count(path, '/'), path);
    }
    return choices.empty() ? "" : std::get<3>(*choices.begin());
  }

  std::vector<Note> notes;
  std::multimap<std::string, const Note*> by_name;
};

TEST_CASE("on 20,000 linked notes the link tools agree with a simple model") {
  const Sandbox box;
  box.adopt();
  const ModelVault vault(20000);
  std::map<std::string, Strings> links;
  std::map<std::string, Strings> backlinks;
  Strings unresolved;
  for (const ModelVault::Note& note : vault.notes) {
    std::string text = "# A note\n";
    Strings& own = links[note.path()];
    for (const std::string& target : note.targets) {
      text.append("See [[").append(target).append("]].\n");
      const std::string found = vault.resolve(note, target);
      if (found.empty()) unresolved.push_back(note.path().append(" ").append(target));
      if (found.empty() || std::ranges::count(own, found) > 0) continue;
      own.push_back(found);
      backlinks[found].push_back(note.path());
    }
    box.write(note.path(), text);
  }
  box.index();
  McpSession session(box, {}, {"--extended"});
  session.initialize();
  CHECK(session.call("silica_orphans")["total"] == vault.notes.size() - backlinks.size());
  Strings reported;
  for (const Json& row : session.call("silica_unresolved"))
    reported.push_back(row["source"].get<std::string>() + " " + row["target"].get<std::string>());
  CHECK((distinct(reported) == distinct(unresolved) && reported.size() == distinct(reported).size()));
  for (std::size_t number = 0; number < vault.notes.size(); number += 10) {
    const std::string path = vault.notes[number].path();
    REQUIRE(session.call("silica_links", {{"name", path}}) == links[path]);
    REQUIRE(session.call("silica_backlinks", {{"name", path}}) == distinct(backlinks[path]));
  }
}

}  // namespace
}  // namespace silica::test
