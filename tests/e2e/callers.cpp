// Which calls count as a symbol's callers, and the definitions that are easy to lose.

#include "support/catch.hpp"
#include "support/checks.hpp"

namespace silica::test {
namespace {

/// The labels of the callers. Those that are not proven end in `?`.
Strings callers_of(const Sandbox& box, const std::string& target) {
  Json pack = box.ok({"code-pack", target});
  Strings labels = pack["sections"].value("callers", Strings{});
  for (auto at = pack.value("callers_proven", std::size_t{0}); at < labels.size(); ++at) labels[at] += '?';
  return labels;
}

Strings titles_in(const Sandbox& box, const std::string& path) {
  const Json outline = box.read(path)["outline"];
  Strings titles;
  titles.reserve(outline.size());
  for (const Json& row : outline) titles.push_back(row.at("title").get<std::string>());
  return titles;
}

TEST_CASE("each language has its own names for a constructor", "[pack]") {
  const Sandbox box;
  box.write("db.py", "class Db:\n    def __init__(self): pass\n    def init(self): pass\n");
  box.write("app.py", "from db import Db\ndef a(): Db()\ndef b(d): d.init()\n");
  box.write("db.rb", "class Db\n  def initialize; end\nend\nDb.new\n");
  CHECK(callers_of(box, "db.py#Db.__init__") == Strings{"app.py:2"});
  CHECK(callers_of(box, "db.py#Db.init") == Strings{"app.py:3?"});
  CHECK(callers_of(box, "db.rb#Db.initialize") == Strings{"db.rb:4"});
}

TEST_CASE("in C++ only a namespace of the project leads to a free function", "[pack]") {
  const Sandbox box;
  box.write("ns.h", "int size();\nnamespace util { void sort(int*); int find(int); }\nstruct P { void init(); };\n");
  box.write("ns.cpp",
            "#include \"ns.h\"\nint size() {}\nvoid util::sort(int*) {}\nnamespace util { int find(int) {} }\n"
            "void P::init() { this->init(); }\n");
  box.write("u.cpp",
            "#include \"ns.h\"\nint a(V v) { v.size(); P::size(); v.sort(); }\nint b() { std::find(1); }\n"
            "int c() { util::sort(0); util::find(1); size(); }\nint d(P* p) { p->init(); }\n");
  for (const char* target : {"ns.cpp#size", "ns.cpp#find", "ns.cpp#sort"})
    CHECK(callers_of(box, target) == Strings{"u.cpp:4"});
  CHECK(callers_of(box, "ns.cpp#P.init") == Strings{"ns.cpp:5", "u.cpp:5"});
}

TEST_CASE("a type in capitals is not taken for a macro", "[languages]") {
  const Sandbox box;
  box.write("a.c", "MY_STATUS\ndo_it(int a)\n{\n  LOCK_ALL\n  val(1);\n}\nstruct FOO_BAZ val(int a) {}\n");
  CHECK(titles_in(box, "a.c") == Strings{"do_it", "val"});
  CHECK(callers_of(box, "a.c#val") == Strings{"a.c:5"});
}

TEST_CASE("a constant is dropped only if an import binds its name", "[languages]") {
  const Sandbox box;
  box.write("a.js",
            "const fs = require('fs');\nexport const Page = lazy(() => import('./b'));\nconst n = require('b').n;\n");
  CHECK(titles_in(box, "a.js") == Strings{"Page"});
}

TEST_CASE("brackets in literals do not count as nesting", "[languages]") {
  const Sandbox box;
  box.write("a.py", numbered("def f%(s): return s.split(\"(\")\n", 1100));
  CHECK(box.ok({"code-pack", "a.py#f1050"})["target_mode"] == "symbol");
}

TEST_CASE("calls in the arguments of a Rust macro are seen", "[pack]") {
  const Sandbox box;
  box.write("src/util.rs", "pub fn add(a: u8) {}\nfn a() { assert_eq!(add(1), 1); }\nfn b() { m!(add, (1)); }\n");
  box.write("src/lib.rs", "mod util;\nfn c() { assert!(f(util::add(1))); }\nfn d() { assert!(x().add(1)); }\n");
  CHECK(callers_of(box, "src/util.rs#add") == Strings{"src/lib.rs:2", "src/util.rs:2", "src/util.rs:3"});
}

TEST_CASE("default exports and renamed ones are followed", "[pack]") {
  const Sandbox box;
  const std::string extension = GENERATE(".js", ".ts");
  const std::string button = "button" + extension;
  box.write(button,
            "export default function makeButton() {}\nexport function helper() {}\nfunction inner() {}\nexport { inner "
            "as outer };\n");
  box.write("a.js", "import mk, { outer } from './button';\nmk();\nouter();\n");
  box.write("b.js", "import helper from './button';\nhelper();\n");
  box.write("c.js", "const { helper: h2 } = require('./button');\nh2();\n");
  box.write("all.js", "export { default as Btn, helper as aid } from './button';\n");
  box.write("d.js", "import { Btn, aid as last } from './all';\nBtn();\nlast();\n");
  box.write("late.js", "function make() {}\nexport { make as default };\n");
  box.write("f.js", "import { default as build } from './late';\nbuild();\n");
  box.write("old.js", "function make() {}\nmodule.exports = make;\n");
  box.write("e.js", "import build from './old';\nbuild();\n");
  CHECK(callers_of(box, button + "#makeButton") == Strings{"a.js:2", "b.js:2", "d.js:2"});
  CHECK(callers_of(box, button + "#helper") == Strings{"c.js:2", "d.js:3"});
  CHECK(callers_of(box, button + "#inner") == Strings{"a.js:3"});
  CHECK(callers_of(box, "old.js#make") == Strings{"e.js:2"});
  CHECK(callers_of(box, "late.js#make") == Strings{"f.js:2"});
}

TEST_CASE("a name that a Python module renames is followed", "[pack]") {
  const Sandbox box;
  box.write("util.py", "def helper(): pass\n");
  box.write("again.py", "from util import helper as h\n");
  box.write("a.py", "from again import h\nh()\n");
  box.write("b.py", "h()\n");
  CHECK(callers_of(box, "util.py#helper") == Strings{"a.py:2"});
}

TEST_CASE("a Go package is known by its declared name, and generic calls are seen", "[pack]") {
  const Sandbox box;
  box.write("go.mod", GENERATE("module example.test/m // ours\n", "module \"example.test/m\"\n"));
  box.write("go-util/u.go", "package util\nfunc Map[T any](x T) {}\nfunc z() { Map[int](1) }\n");
  box.write("main.go",
            "package main\nimport \"example.test/m/go-util\"\nfunc a() { util.Map(1) }\nfunc b() { x := "
            "util.Map[int](1) }\n");
  CHECK(callers_of(box, "go-util/u.go#Map") == Strings{"go-util/u.go:3", "main.go:3", "main.go:4"});
}

TEST_CASE("a script that is named like a language does not answer for that language's imports", "[pack]") {
  const Sandbox box;
  box.write("go", "#!/bin/bash\nsource m/lib\n");
  box.write("go.mod", "module m\n");
  box.write("lib/a.go", "package lib\nfunc F() {}\n");
  box.write("main.go", "package main\nimport \"m/lib\"\nfunc main() { lib.F() }\n");
  CHECK(box.ok({"code-pack", "lib/a.go"})["sections"]["importers"] == Strings{"main.go"});
}

TEST_CASE("a crate is known by the name of its library or package, and by no other in its manifest", "[pack]") {
  const Sandbox box;
  box.write("a/Cargo.toml", "[package]\nname = 'a'\n[[bench]]\nname = \"my_util\"\n");
  box.write("u/Cargo.toml", GENERATE("[package]\nname = \"my-util\"\n", "[package] # ours\r\nname   = 'my_util'\r\n",
                                     "[lib]\nname=\"my_util\"\n[package]\nname = \"other\"\n"));
  box.write("a/src/lib.rs", "pub fn f() {}\n");
  box.write("u/src/lib.rs", "pub fn f() {}\n");
  box.write("m/src/main.rs", "use my_util::f;\nfn main() { f(); }\n");
  CHECK(callers_of(box, "u/src/lib.rs#f") == Strings{"m/src/main.rs:2"});
  CHECK(callers_of(box, "a/src/lib.rs#f").empty());
}

TEST_CASE("a bare name in Ruby is a call", "[pack]") {
  const Sandbox box;
  box.write("a.rb", "class Foo\n  def bar; end\n  def a\n    bar\n  end\n  def b; bar.size; end\nend\n");
  CHECK(callers_of(box, "a.rb#Foo.bar") == Strings{"a.rb:4", "a.rb:6"});
}

}  // namespace
}  // namespace silica::test
