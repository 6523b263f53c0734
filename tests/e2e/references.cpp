// `find --symbol`: which lines use a symbol, and which of them are proven.

#include <map>

#include "support/catch.hpp"
#include "support/mcp_session.hpp"

namespace silica::test {
namespace {

/// Each file marks the lines that must be listed: `USE` if proven and `MAYBE` if not. Definitions are left aside.
void check_marked(const std::map<std::string, std::string>& files, const std::string& target) {
  const Sandbox box;
  Strings expected;
  for (const auto& [path, text] : files) {
    box.write(path, text);
    const Strings lines = split(text);
    for (size_t i = 0; i < lines.size(); ++i) {
      const bool is_proven = contains(lines[i], " USE");
      if (is_proven || contains(lines[i], " MAYBE"))
        expected.push_back(path + ":" + std::to_string(i + 1) + (is_proven ? "" : "?"));
    }
  }
  const Json reply = box.find(target, {"--symbol"});
  Strings found;
  for (size_t i = 0; i < reply["matches"].size(); ++i) {
    const Json& row = reply["matches"][i];
    if (row["role"] != "definition") found.push_back(places(reply)[i] + (row["proven"] == true ? "" : "?"));
  }
  INFO(target);
  CHECK(distinct(found) == distinct(expected));
}

TEST_CASE("Python receivers are typed by annotations, constructors, fields and results", "[quick]") {
  check_marked({{"barn/__init__.py", "from .silo import Silo as Store\n"},
                {"barn/silo.py", R"(class Silo:
    def get(self, key): pass
    def refill(self):
        self.get(1)  # USE
class Tall(Silo):
    def get(self, key):  # USE
        super().get(key)  # USE
def build() -> "Silo": pass
)"},
                {"farm.py", R"py(import barn.silo
from barn import Store
class Farm:
    def __init__(self):
        self.main = Store()
        self.cache = {}
    def run(self, spare: Store | None, rows: list[Store], thing):
        self.main.get(1)  # USE
        self.cache.get(1)
        spare.get(2)  # USE
        for row in rows:
            row.get(3)  # USE
        print(f"{barn.silo.build().get(4)}")  # USE
        print("spare.get(5)")  # spare.get(6)
        thing.get(7)  # MAYBE
        pick = Store()
        if thing:
            pick = {}
        pick.get(8)  # MAYBE
        apply(Store.get, get=1)  # USE
)py"}},
               "Silo.get");
}

TEST_CASE("a function is used as a value and through imports, but not where a local hides it") {
  check_marked({{"jobs.py", "def shrink(path): pass\n"},
                {"app.py", R"(from jobs import shrink as small  # USE
import jobs
def a(pool):
    pool.map(small, [])  # USE
    jobs.shrink(1)  # USE
def b(small):
    small()
)"},
                {"other.py", "def shrink(): pass\nshrink()\n"}},
               "jobs.py#shrink");
}

TEST_CASE("TypeScript follows workspaces, exports and tsconfig paths, and types its receivers") {
  check_marked({{"pkgs/core/package.json",
                 R"({"name": "@farm/core", "exports": {"./silo": {"import": "./dist/store/silo.js"}}})"},
                {"pkgs/core/src/store/silo.ts",
                 "export class Silo<T> {\n  get(key: string): T { return this.get(key); } // USE\n}\n"},
                {"tsconfig.base.json",
                 "{ // shared\n \"compilerOptions\": {\"paths\": {\"store/*\": [\"./pkgs/core/src/store/*\"],},}}"},
                {"app/tsconfig.json", R"({"extends": "../tsconfig.base"})"},
                {"app/b.ts", "import { Silo as Bin } from 'store/silo';\nnew Bin<number>().get('a'); // USE\n"},
                {"app/a.ts", R"(import { Silo } from '@farm/core/silo';
class Farm {
  private names = new Map<string, Silo<Farm>>();
  constructor(private readonly main: Silo<Farm>) {}
  run(all: Silo<Farm>[], loose: any) {
    this.main?.get('a'); // USE
    this.names.get('a');
    this.main.get('a') // USE
      .main.get('b'); // USE
    all.forEach((each) => each.get(`${loose}`)); // USE
    loose.get(/'/); // MAYBE
    (loose as Silo<Farm>).get('c'); // USE
    listen({
      done: () => {
        this.main.get('d'); // USE
      },
      failed: function () {
        this.main.get('e'); // MAYBE
      },
    });
    return { get: 1 };
  }
}
)"}},
               "Silo.get");
}

TEST_CASE("Go has method sets, embedding and several results") {
  const std::string silo = R"(package silo
type Store interface { Get(key string) int }
type Silo struct{}
func (s *Silo) Get(key string) int { return 0 }
type Tall struct { *Silo }
type Odd struct{}
func (Odd) Get() int { return 0 }
func Open() (*Silo, error) { return nil, nil }
)";
  check_marked({{"go.mod", "module farm\n"}, {"silo/silo.go", silo}, {"main.go", R"(package main
import ("net/http"; "farm/silo")
func run(tall silo.Tall, store silo.Store, odd silo.Odd, header http.Header, all []*silo.Silo) {
	s, err := silo.Open()
	s.Get("a") // USE
	tall.Get("a") // USE
	store.Get("a") // MAYBE
	odd.Get()
	header.Get("a")
	for _, each := range all {
		apply(each.Get) // USE
	}
}
)"}},
               "Silo.Get");
  const Sandbox box;
  box.write("silo.go", silo);
  CHECK(column(box.find("Store", {"--symbol", "--role", "implementation"})["matches"], "section") ==
        Strings{"Silo", "Tall"});
}

TEST_CASE("Java has fields, generics, anonymous classes and overloads") {
  const std::map<std::string, std::string> files{
      {"a/Silo.java", "package a;\npublic interface Silo {\n  int get(int key);\n  int get(int key, int other);\n}\n"},
      {"b/Farm.java", R"(package b;
import a.Silo;
import java.util.List;
class Farm<T extends Silo> {
  private final List<Silo> all;
  T main;
  void run(Object thing) {
    all.get(0);
    all.get(0)
        .get(1); // USE
    main.get(1, 2); // USE
    ((Silo) thing).get(2); // USE
    for (var each : all) apply(each::get); // USE
    int get = 0;
    Silo made = new Silo() {
      public int get(int key) { return 0; } // USE
    };
  }
}
)"}};
  check_marked(files, "a.Silo.get");
  const Sandbox box;
  for (const auto& [path, text] : files) box.write(path, text);
  CHECK(places(box.find("Silo.java:4", {"--symbol", "--role", "call"})) == Strings{"b/Farm.java:11"});
  CHECK(places(box.find("Silo", {"--symbol", "--role", "implementation"})) == Strings{"b/Farm.java:15"});
  CHECK(box.find("Silo.get", {"--symbol"})["ruled_out"] == 3);
}

TEST_CASE("a call is a use of a function with hundreds of overloads, but is not proven for one of them") {
  std::string overloads = "class Silo {\n";
  for (int i = 0; i < 300; ++i) overloads += "  static void fill(Grain" + std::to_string(i) + " grain) {}\n";
  const std::map<std::string, std::string> files{
      {"Silo.java", overloads + "  static void fill(int a, int b) {}\n}\n"},
      {"Farm.java", "class Farm {\n  void run() {\n    Silo.fill(1, 2); // USE\n  }\n}\n"}};
  check_marked(files, "Silo.fill");
  const Sandbox box;
  for (const auto& [path, text] : files) box.write(path, text);
  const Json reply = box.find("Silo.java:302", {"--symbol", "--role", "call"});
  REQUIRE(places(reply) == Strings{"Farm.java:3"});
  CHECK(reply["matches"][0]["proven"] == false);
}

TEST_CASE("each part of a partial class has the uses of the whole") {
  const std::map<std::string, std::string> files{
      {"a.cs", "namespace Barn;\npartial class Silo {}\n"},
      {"b.cs", "namespace Barn;\npartial class Silo {\n  public void Fill() {}\n}\n"},
      {"c.cs", "using Barn;\nclass Farm {\n  void Run() {\n    new Silo().Fill(); // USE\n  }\n}\n"}};
  for (const char* target : {"a.cs#Silo", "b.cs#Silo", "Silo.Fill"}) check_marked(files, target);
}

TEST_CASE("C#, Kotlin, Rust, C and C++ type their receivers") {
  check_marked({{"Silo.cs", "namespace Farm;\npublic class Silo {\n  public int Get(int key) => 0;\n}\n"},
                {"Use.cs", R"(namespace Farm.Work;
class Day {
  public Silo Silo { get; }
  void Run(Dictionary<int, int> counts) {
    Silo.Get(1); // USE
    var made = new Silo();
    Log($"{made?.Get(2)}"); // USE
    counts.Get(3);
  }
}
)"}},
               "Silo.Get");
  check_marked({{"Silo.kt", R"(package farm
class Silo {
    fun get(key: Int): Int = 0
}
fun Silo.first(): Int {
    return get(0) // USE
}
class Day(private val main: Silo?) {
    fun run(counts: List<Int>) {
        main!!.get(1) // USE
        val made = Silo()
        println("${made.get(2)}") // USE
        counts.get(3)
    }
}
)"}},
               "Silo.get");
  check_marked({{"src/silo.rs",
                 "pub struct Silo;\nimpl Silo {\n    pub fn open() -> Result<Self, ()> { todo!() }\n    pub fn "
                 "get(&self) {}\n}\n"},
                {"src/lib.rs", R"(mod silo;
use crate::silo::Silo;
struct Day<'a> { main: &'a Silo, shared: Arc<Silo>, counts: Vec<u8> }
impl<'a> Day<'a> {
    fn run(&self) -> Result<(), ()> {
        self.main.get(); // USE
        assert!(self.shared.get()); // USE
        self.counts.get(0);
        let made = Silo::open()?;
        made.get(); // USE
        apply(Silo::get) // USE
    }
}
)"}},
               "Silo::get");
  check_marked({{"silo.h", "class Silo {\n public:\n  int get(int key);\n  int first();\n};\n"},
                {"silo.cpp", R"(#include "silo.h"
int Silo::get(int key) { return 0; }
int Silo::first() {
  return get(0); // USE
}
void run(const Silo& main, std::unique_ptr<Silo> owned, std::vector<Silo*> all) {
  main.get(1); // USE
  owned->get(2); // USE
  owned.get();
  for (auto* each : all) each->get(3); // USE
}
)"}},
               "Silo::get");
  check_marked({{"silo.h", "int fill(int);\n"},
                {"silo.c", "#include \"silo.h\"\nint fill(int n) { return n; }\n"},
                {"own.c", "static int fill(void) { return 0; }\nint a(void) {\n  return fill();\n}\n"},
                {"use.c",
                 "#include \"silo.h\"\n#define TWICE(n) fill(n) // USE\nvoid b(struct ops *o) {\n  o->fill(1);\n  "
                 "o->fill = fill; // USE\n}\n"}},
               "silo.c#fill");
}

TEST_CASE("C++ namespaces tell apart functions of one name") {
  check_marked({{"a.hpp", "namespace barn {\nint fill(int n);\n}\nnamespace silo::deep {\nint fill(int n);\n}\n"},
                {"a.cpp", R"(#include "a.hpp"
void run() {
  barn::fill(1); // USE
  silo::deep::fill(2);
}
namespace barn {
void near() {
  fill(3); // USE
}
}
namespace silo::deep {
void far() {
  fill(4); // MAYBE
}
}
)"}},
               "a.hpp:2");
}

TEST_CASE("an import inside a function binds the name only there") {
  check_marked(
      {{"barn.py", "def fill(): pass\n"}, {"silo.py", "def fill(): pass\n"}, {"day.py", R"(from silo import fill
def morning():
    from barn import fill  # USE
    fill()  # USE
def evening():
    fill()
)"}},
      "barn.py#fill");
  check_marked(
      {{"src/barn.rs", "pub fn fill() {}\n"}, {"src/silo.rs", "pub fn fill() {}\n"}, {"src/lib.rs", R"(mod barn;
mod silo;
fn morning() {
    use crate::barn::fill; // USE
    fill(); // USE
}
fn evening() {
    use crate::silo::fill;
    fill();
}
)"}},
      "src/barn.rs#fill");
}

TEST_CASE("a field, a file's variable and an inherited method have uses too") {
  const std::string silo = R"(stock = {}
class Silo:
    def __init__(self):
        self.level = 0
    def fill(self): pass
class Tall(Silo): pass
class Pond:
    level = 1
)";
  check_marked({{"silo.py", silo}, {"day.py", R"(from silo import Pond, Tall
def day(tall: Tall, pond: Pond, thing, level):
    print(tall.level)  # USE
    print(pond.level, level)
    print(thing.level)  # MAYBE
)"}},
               "Silo.level");
  check_marked({{"silo.py", silo}, {"day.py", R"(from silo import stock  # USE
def day():
    stock.clear()  # USE
def night(stock):
    stock.clear()
)"}},
               "silo.py#stock");
  check_marked({{"silo.py", silo}, {"day.py", "from silo import Tall\nTall().fill()  # USE\n"}}, "Tall.fill");
  check_marked({{"silo.go", R"(package farm
type Silo struct { level int }
type Pond struct { level int }
func day(s *Silo, p Pond) {
	s.level++ // USE
	p.level++
	s = &Silo{level: 1} // MAYBE
}
)"}},
               "Silo.level");
  const Sandbox box;
  box.write("silo.py", silo);
  for (const char* target : {"Silo.depth", "silo.py#depth", "Barn.level", "level"})
    CHECK(box.error_code({"find", "--symbol", target}) == "not_found");
}

TEST_CASE("a use that might be real is kept, and is not proven for another symbol") {
  const auto [path, target, text] = GENERATE(table<std::string, std::string, std::string>({
      {"a.js", "fill",
       "function fill() {}\nfunction day(lib) {\n  const { fill } = lib; // MAYBE\n  fill(); // MAYBE\n}\n"},
      {"a.jsx", "fill", "function fill() {}\nconst A = () => <a>see http://farm {fill()}</a>; // USE\n"},
      {"a.ts", "Silo.get",
       "class Silo {\n  get() {}\n}\ninterface Store { get(): void }\ninterface Pond { get(): void; swim(): void }\n"
       "function day(a: Store, b: Pond) {\n  a.get(); // MAYBE\n  b.get();\n}\n"},
      {"a.cpp", "Silo::get",
       "struct Silo { int get(); };\nstruct Ptr { Silo* operator->(); int get(); };\n"
       "void day(std::unique_ptr<Silo> a, Ptr b) {\n  (*a).get(); // USE\n  b->get(); // MAYBE\n  b.get();\n}\n"},
      {"a.c", "MOST", "#define MOST 3\nvoid day(int a, int b) {\n  check(a < b, b > MOST); // USE\n}\n"},
      {"a.rs", "Silo::get",
       "struct Silo;\nimpl Silo { fn get(&self) {} }\nfn day(a: LazyLock<Silo>, b: Mutex<Silo>, c: Vec<Silo>) {\n"
       "    a.get(); // MAYBE\n    b.lock().get(); // MAYBE\n    c.get(0);\n    std::cell::Cell::get(0);\n}\n"},
      {"a.rs", "fill", "macro_rules! fill { () => {} }\nimpl Silo {\n    fill!(); // USE\n}\n#[fill]\nfn day() {}\n"},
      {"a.rs", "MOST",
       "const MOST: u8 = 1;\nfn day() {\n    println!(\"{MOST:>3}\"); // USE\n    println!(\"MOST\");\n}\n"},
      {"a.rs", "Crop::Oats",
       "enum Crop { Rye, Oats(u8) }\nenum Meal { Oats }\nfn day() {\n    Crop::Oats(1); // USE\n    Meal::Oats;\n}\n"},
      {"a.cs", "Silo.Size",
       "class Silo {\n  public int Size { get; set; }\n}\nclass Day {\n  public int Size { get; set; }\n  void Run() "
       "{\n"
       "    var a = new Silo { Size = 1 }; // USE\n    Size = 2;\n  }\n}\n"},
      {"a.cs", "Most",
       "class Day {\n  const int Most = 1;\n  int Run(int n) => n switch {\n    0 => 0,\n    Most => 1, // USE\n  "
       "};\n}\n"},
      {"a.cs", "AuditAttribute", "class AuditAttribute : Attribute {}\n[Audit] // USE\nclass Day {}\n"},
      {"a.kt", "Silo.get",
       "class Silo {\n  fun get() = 1\n}\nclass Day {\n  fun get() = 2\n  fun run(a: Silo) {\n    a.apply { get() } // "
       "MAYBE\n"
       "    with(a) { get() } // MAYBE\n    get()\n  }\n}\n"},
      {"a.kt", "MOST", "const val MOST = 1\nfun day() {\n  println(\"$MOST\") // USE\n}\n"},
      {"a.py", "MOST",
       "MOST = 1\ndef day():\n    global MOST  # USE\n    MOST = 2  # USE\ndef night():\n    MOST = 3\n"},
      {"a.py", "Silo", "class Silo: pass\ndef day(a: \"list[Silo]\"):  # USE\n    \"A Silo.\"\n"},
      {"a.py", "Silo.get",
       "class Silo:\n    def get(self): pass\nclass Gate:\n    def __enter__(self): return Silo()\n    def get(self): "
       "pass\n"
       "def day(rows):\n    with Gate() as a:\n        a.get()  # USE\n    b = Gate()\n    b.get()\n    for row in "
       "rows:\n"
       "        b.get()  # MAYBE\n        b = Silo()\n"},
      {"a.php", "fill", "<?php function fill() {} ?>\n<a href=\"http://farm/<?= fill() /* USE */ ?>\">fill</a>\n"},
      {"a.rb", "Silo.name=", "class Silo\n  def name=(text); end\nend\nsilo.name = 1 # MAYBE\nsilo.name\n"},
      {"a.scala", "Silo", "class Silo\nobject Day {\n  def run(f: (Silo, Int) => Int) = 1 // USE\n}\n"},
  }));
  CAPTURE(path);
  check_marked({{path, text}}, target);
}

TEST_CASE("a name is followed through a barrel file that its own modules import") {
  check_marked({{"all.ts", "export * from './day';\nexport * from './silo';\n"},
                {"silo.ts", "export function fill() {}\n"},
                {"day.ts", "import { fill } from './all'; // USE\nfill(); // USE\n"}},
               "fill");
}

TEST_CASE("a Rust path may begin with its crate, and a type's impl blocks are its implementations") {
  const Sandbox box;
  box.write("Cargo.toml", "[package]\nname = \"hill-farm\"\n");
  box.write("src/lib.rs", "mod silo;\npub fn fill() {}\n");
  box.write("src/silo.rs", "pub fn fill() {}\npub struct Silo;\nimpl Clone for Silo {}\n");
  CHECK(places(box.find("hill_farm::fill", {"--symbol"})) == Strings{"src/lib.rs:2"});
  CHECK(places(box.find("hill_farm::Silo", {"--symbol", "--role", "implementation"})) == Strings{"src/silo.rs:3"});
  CHECK(box.error_code({"find", "--symbol", "other::fill"}) == "not_found");
}

TEST_CASE("every other language has uses") {
  const auto [path, text] = GENERATE(table<std::string, std::string>({
      {"a.sh", "fill() { :; }\nrun() {\n  fill \"$1\" # USE\n}\n# fill\n"},
      {"a.ex", "defmodule A do\n  def fill(n), do: n\n  def run do\n    fill(1) # USE\n  end\nend\n"},
      {"a.hs", "module A where\nfill :: Int -> Int\nfill n = n\nrun = map fill [1] -- USE\n{- fill -}\n"},
      {"a.jl", "function fill(n)\n    n\nend\nrun() = map(fill, [1]) # USE\n"},
      {"a.lua", "local function fill(n) return n end\nlocal function run()\n  return pcall(fill, 1) -- USE\nend\n"},
      {"a.php", "<?php\nfunction fill($n) { return $n; }\n$fill = 'fill';\nfill(1); // USE\n"},
      {"a.rb", "def fill(n)\nend\ndef run\n  puts \"#{fill 1}\" # USE\nend\n"},
      {"a.scala", "object A {\n  def fill(n: Int) = n\n  def run = List(1).map(fill) // USE\n}\n"},
      {"a.swift", "func fill(_ n: Int) {}\nfunc run() {\n  [1].forEach(fill) // USE\n}\n"},
      {"a.zig", "fn fill(n: u8) void {}\nfn run() void {\n    fill(1); // USE\n}\n"},
      {"a.vue", "<script>\nfunction fill(n) {}\nsetTimeout(fill); // USE\n</script>\n"},
  }));
  check_marked({{path, text}}, path + "#fill");
}

TEST_CASE("a name that a type shares with a method means the type if implementations are asked for") {
  const Sandbox box;
  box.write("a.go", "package a\ntype Core interface{ Sync() }\ntype Disk struct{}\nfunc (Disk) Sync() {}\n");
  box.write("b.go", "package a\ntype Log struct{}\nfunc (Log) Core() {}\n");
  CHECK(places(box.find("Core", {"--symbol", "--role", "implementation"})) == Strings{"a.go:3"});
}

TEST_CASE("implementations are found at any depth") {
  const auto [path, text] = GENERATE(table<std::string, std::string>({
      {"a.py", "class Base: pass\nclass Mid(Base): pass\nclass Leaf(Mid): pass\nclass Free: pass\n"},
      {"a.ts",
       "interface Base {}\nclass Mid implements Base {}\nclass Leaf extends Mid {}\nclass Free extends Array<Base> "
       "{}\n"},
      {"a.cs", "interface Base {}\nclass Mid : Base {}\nclass Leaf : Mid {}\n"},
      {"a.kt", "interface Base\nopen class Mid : Base\nclass Leaf : Mid()\n"},
      {"b.kt", "interface Base\nopen class Mid(base: Base) : Base by base\nclass Leaf : Mid()\n"},
      {"a.cpp", "struct Base {};\nstruct Mid : Base {};\nstruct Leaf : public Mid {};\n"},
      {"a.rs", "trait Base {}\ntrait Mid: Base {}\nimpl Mid for Leaf {}\nstruct Leaf;\n"},
      {"a.rb", "module Base; end\nclass Mid; include Base; end\nclass Leaf < Mid; end\n"},
      {"a.php", "<?php interface Base {}\nclass Mid implements Base {}\nclass Leaf extends Mid {}\n"},
      {"a.scala", "trait Base\nclass Mid extends Base\nclass Leaf extends Mid\n"},
      {"a.swift", "protocol Base {}\nclass Mid: Base {}\nclass Leaf: Mid {}\n"},
      {"a.jl", "abstract type Base end\nabstract type Mid <: Base end\nstruct Leaf <: Mid end\n"},
  }));
  const Sandbox box;
  box.write(path, text);
  CHECK(places(box.find("Base", {"--symbol", "--role", "implementation"})) == Strings{path + ":2", path + ":3"});
  CHECK(contains(box.text({"code-pack", "Base"}), "\n3 impl Leaf\n"));
}

TEST_CASE("proven rows come first, no uses is said in words, and a plain find can keep one role") {
  const Sandbox box;
  box.adopt();
  box.write("a.py", "def wander(x):\n    x.graze()\n");
  box.write("b.py",
            "class Goat:\n    def graze(self): pass\n    def idle(self): pass\ndef day():\n    Goat().graze()\n    "
            "print(Goat().graze)\n");
  CHECK(box.text({"find", "--symbol", "Goat.graze"}) ==
        "4 in 2 files\nb.py\n2 def Goat.graze: def graze(self): pass\n5 day: Goat().graze()\n  6: "
        "print(Goat().graze)\n"
        "Unproven, by name only:\na.py\n2 wander: x.graze()\n");
  const Json page = box.find("Goat.graze", {"--symbol", "--limit", "3"});
  CHECK(places(box.find("Goat.graze", {"--symbol", "--cursor", page["next_cursor"]})) == Strings{"a.py:2"});
  CHECK(mentions(box.find("Goat.idle", {"--symbol"})["hint"], "no uses"));
  CHECK(contains(box.text({"code-pack", "Goat.idle"}), "No call or mention"));
  CHECK(places(box.find("graze", {"--role", "call"})) == Strings{"a.py:2", "b.py:5"});
  CHECK(box.error_code({"find", "--symbol", "b.py"}) == "bad_argument");
  CHECK(box.error_code({"find", "graze", "--role", "caller"}) == "bad_argument");

  McpSession session(box);
  box.write("a.py", "from b import Goat\ndef wander(x: Goat):\n    x.graze()\n");
  CHECK(session.call("silica_find", {{"pattern", "Goat.graze"}, {"symbol", true}})["matches"][0]["path"] == "a.py");
}

}  // namespace
}  // namespace silica::test
