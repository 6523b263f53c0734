#include <deque>

#include "codegraph/import_resolver.hpp"
#include "codegraph/resolvers/cargo_manifest.hpp"
#include "support/catch.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::test {
namespace {

using codegraph::crate_name;
using codegraph::resolver_for;
using codegraph::share_scope;
using codegraph::SourceFile;
using codegraph::SourceFiles;

EdgeView import_of(std::string_view target, std::string_view member = {}, std::string_view alias = {}) {
  return {EdgeKind::import, 1, target, member, alias};
}

Document declaring(const std::string& package, const std::string& type = "Unused") {
  return {.package = package, .sections = {{type, SectionKind::class_}}};
}

/// Keeps a project's files in memory, in place of an index.
class FakeProject final : public codegraph::FileList {
 public:
  FakeProject(std::initializer_list<const char*> paths = {}) {
    for (const char* path : paths) add(path);
  }

  const SourceFile& add(const std::string& path, Document document = {}) {
    if (const code::Language* language = code::language_of(path)) document.language = language->name;
    put_structure(stored_.emplace_back(), document);
    ByteReader reader(stored_.back());
    texts_[path] = document.text;
    return files_.try_emplace(path, path, view_structure(reader), std::nullopt).first->second;
  }

  /// Returns the imported paths separated by spaces, and then `#member` if there is one.
  std::string resolve(const std::string& importer, std::string_view target, std::string_view member = {}) {
    const SourceFile& file = add(importer);
    codegraph::ModuleFinder finder(*this);
    const codegraph::Import import = resolver_for(file).resolve(finder, file, import_of(target, member));
    std::string paths;
    for (const SourceFile* each : import.files) paths += str_cat(paths.empty() ? "" : " ", each->path());
    return paths.empty() || import.member.empty() ? paths : str_cat(paths, '#', import.member);
  }

  const SourceFile* find(std::string_view path) override {
    const auto found = files_.find(path);
    return found == files_.end() ? nullptr : &found->second;
  }
  const SourceFiles& in_folder(std::string_view folder) override {
    return select([&](const SourceFile& file) { return parent_path(file.path()) == folder; });
  }
  const SourceFiles& ending_in(std::string_view suffix) override {
    return select([&](const SourceFile& file) { return str_cat('/', file.path()).ends_with(str_cat('/', suffix)); });
  }
  const SourceFiles& in_package(std::string_view package) override {
    return select([&](const SourceFile& file) { return file.package() == package; });
  }
  const SourceFiles& files_defining(std::string_view name) override {
    return select([&](const SourceFile& file) { return file.find_top(name) != nullptr; });
  }
  std::optional<std::string> text_of(const SourceFile& file) const override { return texts_.at(file.path()); }

 private:
  const SourceFiles& select(const std::function<bool(const SourceFile&)>& test) {
    SourceFiles& list = lists_.emplace_back();
    for (const auto& [path, file] : files_) {
      if (test(file)) list.push_back(&file);
    }
    return list;
  }

  std::deque<std::string> stored_;
  std::map<std::string, std::string> texts_;
  std::map<std::string, SourceFile, std::less<>> files_;
  std::deque<SourceFiles> lists_;
};

const codegraph::ImportResolver& resolver_of(const std::string& path) {
  return resolver_for(FakeProject().add(path));
}

std::string external(const std::string& importer, std::string_view target) {
  return resolver_of(importer).external_name(import_of(target));
}

TEST_CASE("every language has an import resolver") {
  for (const code::Language& language : code::languages()) {
    const std::string path = str_cat("a.", split(language.extensions, ' ').front());
    CAPTURE(path);
    CHECK(FakeProject().resolve(path, code::k_own_module, "name") == path + "#name");
    CHECK(FakeProject().resolve(path, "missing").empty());
    CHECK(resolver_of(path).local_name(import_of("module", "name", "alias")) == "alias");
  }
}

TEST_CASE("Python imports resolve to modules, packages and submodules") {
  FakeProject project{"src/app/db.py", "src/app/views.py", "src/app/json.py", "src/logging.py", "scripts/helper.py"};
  project.add("src/app/__init__.py",
              {.edges = {{EdgeKind::import, 1, ".db", "views"}, {EdgeKind::import, 2, ".", "db"}}});
  CHECK(project.resolve("tests/t.py", "app.db", "connect") == "src/app/db.py#connect");
  CHECK(project.resolve("tests/t.py", "app", "db") == "src/app/db.py");
  CHECK(project.resolve("tests/t.py", "app", "views") == "src/app/__init__.py#views");
  CHECK(project.resolve("src/app/api/v1.py", "..db", "*") == "src/app/db.py");
  CHECK(project.resolve("scripts/run.py", "helper") == "scripts/helper.py");
  CHECK(project.resolve("tests/t.py", "helper").empty());
  CHECK(project.resolve("src/app/views.py", "db").empty());
  CHECK(project.resolve("tests/t.py", "logging").empty());
  CHECK(external("a.py", "numpy.linalg") == "numpy");
  CHECK(external("a.py", "os.path").empty());
}

TEST_CASE("Node imports resolve extensions, index files and source aliases") {
  FakeProject project{"src/a.ts", "src/b.js", "src/b.ts", "src/ui/index.tsx", "react.js"};
  CHECK(project.resolve("src/main.ts", "./a.js", "run") == "src/a.ts#run");
  CHECK(project.resolve("src/main.ts", "./b.js") == "src/b.js");
  CHECK(project.resolve("src/main.ts", "./ui") == "src/ui/index.tsx");
  CHECK(project.resolve("src/ui/x.vue", "@/a") == "src/a.ts");
  CHECK(project.resolve("src/main.ts", "../../src/a").empty());
  CHECK(project.resolve("src/main.ts", "react").empty());
  CHECK(external("a.ts", "@scope/name/deep") == "@scope/name");
  CHECK(external("a.ts", "fs/promises").empty());
  CHECK(external("a.ts", "node:test").empty());
}

TEST_CASE("C includes resolve beside the file and then on the include path") {
  FakeProject project{"util.h", "src/util.h", "include/api.h", "tests/compat/string.h", "a/x/log.h", "b/x/log.h"};
  CHECK(project.resolve("src/a.c", "util.h") == "src/util.h");
  CHECK(project.resolve("src/a.c", "<util.h>") == "util.h");
  CHECK(project.resolve("src/a.c", "<api.h>") == "include/api.h");
  CHECK(project.resolve("src/a.c", "<string.h>").empty());
  CHECK(project.resolve("b/y/a.c", "<x/log.h>") == "b/x/log.h");
  CHECK(project.resolve("src/util.h", "util.h") == "util.h");
  CHECK(external("a.c", "<zlib.h>") == "<zlib.h>");
  CHECK(external("a.c", "generated.h").empty());
}

TEST_CASE("Ruby, Bash and Julia imports resolve by the literal part of a path") {
  FakeProject project{"lib/rack/utils.rb", "lib/common.sh", "src/types.jl"};
  CHECK(project.resolve("test/a.rb", "rack/utils") == "lib/rack/utils.rb");
  CHECK(project.resolve("bin/run.sh", "${ROOT}/lib/common.sh") == "lib/common.sh");
  CHECK(project.resolve("src/Main.jl", "types.jl") == "src/types.jl");
  CHECK(external("a.rb", "minitest/autorun") == "minitest");
  CHECK(external("a.sh", "$HOME/x.sh").empty());
}

TEST_CASE("Go imports resolve to the folder below a module, without its tests") {
  FakeProject project{"db/a_test.go", "db/schema.sql", "tools/gen/g.go"};
  project.add("go.mod", {.text = "// ours\nmodule example.com/app // comment\n"});
  project.add("tools/go.mod", {.text = "module \"example.com/tools/v2\"\n"});
  const SourceFile& a = project.add("db/a.go", declaring("store"));
  const SourceFile& b = project.add("db/b.go", declaring("store"));
  CHECK(project.resolve("main.go", "example.com/app/db") == "db/a.go db/b.go");
  CHECK(project.resolve("main.go", "example.com/tools/v2/gen") == "tools/gen/g.go");
  CHECK(project.resolve("main.go", "example.com/other/db").empty());
  CHECK(share_scope(a, b));
  CHECK_FALSE(share_scope(a, project.add("cache/c.go", declaring("store"))));
  const SourceFiles package{&project.add("db/gen.go", declaring("main")), &a};
  CHECK(resolver_for(a).declared_name([&]() -> const SourceFiles& { return package; }).value_or("") == "store");
  CHECK(resolver_for(a).local_name(import_of("github.com/go-chi/chi/v5")) == "chi");
  CHECK(external("a.go", "github.com/go-chi/chi/middleware") == "github.com/go-chi/chi");
  CHECK(external("a.go", "net/http").empty());
}

TEST_CASE("Rust paths resolve from the crate, the module and other crates") {
  FakeProject project{"app/src/main.rs", "app/src/net/mod.rs", "app/src/net/tcp.rs", "app/src/net/udp.rs",
                      "util/src/lib.rs"};
  project.add("util/Cargo.toml", {.text = "[package]\nname = \"my-util\"\n"});
  CHECK(project.resolve("app/src/net/udp.rs", "crate.net.tcp.Stream.open") == "app/src/net/tcp.rs#Stream");
  CHECK(project.resolve("app/src/net/udp.rs", "super.tcp.*") == "app/src/net/tcp.rs");
  CHECK(project.resolve("app/src/main.rs", "net") == "app/src/net/mod.rs");
  CHECK(project.resolve("app/src/main.rs", "my_util.add") == "util/src/lib.rs#add");
  CHECK(external("a.rs", "serde.Serialize") == "serde");
  CHECK(external("a.rs", "std.fmt").empty());
  CHECK(external("a.rs", "Shape.Circle").empty());
}

TEST_CASE("a crate's name is read from any TOML spelling of its manifest") {
  CHECK(crate_name("[lib]\nname = 'inner'\n[package]\nname = 'outer'\n") == "inner");
  CHECK(crate_name("package.name = 'a-b'\n") == "a_b");
  CHECK(crate_name("[ package ]\n\"name\" = 'a'\n") == "a");
  CHECK(crate_name("[package]\ndescription = '''\nname = 'wrong'\n'''\nname = 'a'\n") == "a");
  CHECK(crate_name("[package]\nname = 'a'\n[dependencies]\nb = {\n  version = '1',\n}\n") == "a");
  CHECK(crate_name("[workspace]\n[[bin]]\nname = 'a'\n").empty());
  CHECK(crate_name("[package]\nname = 3\n").empty());
  CHECK(crate_name("[é\n").empty());
  CHECK(crate_name(replace_all(std::string(100000, '.'), ".", "a.") + "a = 1\n").empty());
}

TEST_CASE("namespace imports resolve by what files declare, not by their paths") {
  FakeProject project{"lib/helpers.php"};
  const SourceFile& pen = project.add("x/Pen.java", declaring("org.farm", "Pen"));
  const SourceFile& cow = project.add("y/Cow.kt", declaring("org.farm", "Cow"));
  const SourceFile& other = project.add("x/Other.java", declaring("org.office", "Pen"));
  CHECK(project.resolve("A.java", "org.farm.Pen") == "x/Pen.java#Pen");
  CHECK(project.resolve("A.java", "org.farm.Pen.feed") == "x/Pen.java#feed");
  CHECK(project.resolve("A.java", "org.farm.*") == "x/Pen.java y/Cow.kt");
  CHECK(project.resolve("A.java", "org.zoo.Pen").empty());
  CHECK(project.resolve("web/a.php", "/../lib/helpers.php") == "lib/helpers.php");
  CHECK(share_scope(pen, cow));
  CHECK_FALSE(share_scope(pen, other));
  CHECK_FALSE(resolver_for(pen).opens_module(pen, import_of("org.farm")));
  CHECK(resolver_for(pen).opens_module(project.add("A.cs"), import_of("org.farm")));
  CHECK(contains(resolver_for(other).import_names(other), "Pen"));
  CHECK(external("A.java", "org.junit.Test") == "org.junit");
}

TEST_CASE("Lua imports resolve dotted names and paths") {
  FakeProject project{"lua/app/util.lua", "lua/app/init.lua"};
  CHECK(project.resolve("t.lua", "app.util") == "lua/app/util.lua");
  CHECK(project.resolve("t.lua", "app") == "lua/app/init.lua");
  CHECK(project.resolve("lua/app/init.lua", "util.lua") == "lua/app/util.lua");
  const Document module{.sections = {{"M.area", SectionKind::method}}};
  CHECK(project.add("m.lua", module).find_top("area") != nullptr);
  CHECK(project.add("m.go", module).find_top("area") == nullptr);
}

TEST_CASE("Haskell imports resolve to the nearest module of that name") {
  FakeProject project{"a/src/Data/Tree.hs", "b/src/Data/Tree.hs"};
  CHECK(project.resolve("b/test/Spec.hs", "Data.Tree") == "b/src/Data/Tree.hs");
  CHECK(resolver_of("A.hs").local_name(import_of("Data.Tree")) == "Data.Tree");
  CHECK(external("A.hs", "Data.Map") == "Data.Map");
}

TEST_CASE("Elixir imports resolve to the file that defines the whole name") {
  FakeProject project;
  project.add("lib/a.ex", {.sections = {{"Shop.Cart", SectionKind::module}}});
  project.add("lib/b.ex", {.sections = {{"Golf.Cart", SectionKind::module}}});
  CHECK(project.resolve("lib/c.ex", "Shop.Cart") == "lib/a.ex");
  CHECK(resolver_of("a.ex").local_name(import_of("Shop.Cart")) == "Cart");
}

TEST_CASE("Swift imports resolve to a module's folder, whose files share a scope") {
  FakeProject project{"Sources/Core/A.swift", "Sources/Core/B.swift"};
  CHECK(project.resolve("Tests/CoreTests/T.swift", "Core") == "Sources/Core/A.swift Sources/Core/B.swift");
  const SourceFile& a = project.add("Sources/Core/A.swift");
  CHECK(share_scope(a, project.add("Sources/Core/Deep/C.swift")));
  CHECK_FALSE(share_scope(a, project.add("Sources/App/D.swift")));
  CHECK_FALSE(share_scope(a, project.add("Sources/Core/shim.c")));
}

TEST_CASE("Zig imports resolve only relative to the importer") {
  FakeProject project{"src/mem.zig", "util.zig"};
  CHECK(project.resolve("src/os/a.zig", "../mem.zig", "copy") == "src/mem.zig#copy");
  CHECK(project.resolve("src/a.zig", "util.zig").empty());
  CHECK(external("a.zig", "clap") == "clap");
  CHECK(external("a.zig", "std").empty());
}

}  // namespace
}  // namespace silica::test
