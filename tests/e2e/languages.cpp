// For each language: a library file's outline, and a call of it from another file.

#include "support/catch.hpp"
#include "support/checks.hpp"

namespace silica::test {
namespace {

struct Fixture {
  std::string path;
  std::string source;
  std::string outline;  ///< `kind title first-last`, separated by commas.
  std::string symbol;
  std::string caller_path;
  std::string caller_source;
  std::string call;  ///< How the pack shows the proven call.
  Variables more_files;
};

const std::vector<Fixture>& fixtures() {
  static const std::vector<Fixture> all{
      {"src/geo/shapes.py",
       "LIMIT = 3\nclass Box(Base):\n    # Doc.\n    @property\n    def area(self): pass\n    class Lid: pass\nif x:\n "
       "   def make(): pass\n",
       "constant LIMIT 1-1,class Box 2-6,method Box.area 3-5,class Box.Lid 6-6,function make 8-8",
       "make",
       "app/main.py",
       "from geo import make as build\ndef run():\n    build()\n",
       "app/main.py:3 in run",
       {{"src/geo/__init__.py", "from .shapes import *\n"}}},
      {"lib/shapes.js",
       "const fs = require('fs');\n/** Doc. */\nconst make = () => {\n  const local = 1;\n};\nclass Box {\n  area() "
       "{}\n}\nBox.prototype.grow = function () {};\nmodule.exports = { make };\n",
       "function make 2-5,class Box 6-8,method Box.area 7-7,method Box.grow 9-9", "make", "main.js",
       "const { make } = require('./lib/shapes');\nfunction run() { make(); }\n", "main.js:2 in run"},
      {"lib/shapes.ts",
       "export interface Shape {\n  area(): number;\n}\nexport type Id = string;\nexport enum Side { Left }\nexport "
       "const LIMIT = 3;\nexport function make(a: string): Shape;\nexport function make(a: any) {}\n",
       "interface Shape 1-3,prototype Shape.area 2-2,type Id 4-4,enum Side 5-5,constant LIMIT 6-6,prototype make "
       "7-7,function make 8-8",
       "make",
       "main.ts",
       "import * as geo from './lib';\nexport const run = () => geo.make('');\n",
       "main.ts:2 in run",
       {{"lib/index.ts", "export * from './shapes.js';\n"}}},
      {"src/Box.tsx",
       "export default function Box(p: Props) {\n  return <div>{p.a}</div>;\n}\nconst Lid = () => <b />;\n",
       "function Box 1-3,function Lid 4-4", "Box", "src/App.tsx",
       "import Box from '@/Box';\nconst App = () => <Box a='1' />;\n", "src/App.tsx:2 in App"},
      {"Box.jsx", "export const Box = () => <i />;\n", "function Box 1-1", "Box", "App.jsx",
       "import { Box } from './Box';\nfunction App() { return <Box></Box>; }\n", "App.jsx:2 in App"},
      {"Box.vue",
       "<template>function no() {}</template>\n<script setup lang=\"ts\">\nexport function make(a: number) "
       "{}\n</script>\n",
       "function make 3-3", "make", "main.js", "import { make } from './Box.vue';\nmake(1);\n",
       "main.js:2 in <module>"},
      {"Box.svelte", "<script context=\"module\">\nexport function make() {}\n</script>\n<p>{a}</p>\n",
       "function make 2-2", "make", "App.svelte",
       "<script>\nimport { make } from './Box.svelte';\nfunction run() { make(); }\n</script>\n",
       "App.svelte:3 in run"},
      {"src/shapes.c",
       "#include \"geo/shapes.h\"\n#define LIMIT 3\ntypedef struct box {\n  int w;\n} box;\nGEO_API int "
       "*make(void)\n{\n#ifdef A\n  if (a) {\n#else\n  if (b) {\n#endif\n  }\n}\n",
       "macro LIMIT 2-2,type box 3-5,function make 6-14",
       "make",
       "main.c",
       "#include <geo/shapes.h>\nint run(void) { make(); }\n",
       "main.c:2 in run",
       {{"include/geo/shapes.h", "int *make(void);\n"}}},
      {"shapes.hpp",
       "namespace geo {\nGEO_NAMESPACE_BEGIN\ntemplate <class T>\nclass GEO_API Box : public Base {\n  int area() "
       "const GEO_LOCKS(m) { return 1; }\n  ~Box();\n};\ntemplate <class T>\nBox<T>::~Box() {}\nbool operator==(A a, A "
       "b) {}\nint make() {}\n}\n",
       "class Box 3-7,method Box.area 5-5,prototype Box.~Box 6-6,method Box.~Box 8-9,function operator== "
       "10-10,function make 11-11",
       "make", "main.cpp", "#include \"shapes.hpp\"\nvoid run() { geo::make(); }\n", "main.cpp:2 in run"},
      {"src/geo/Box.java",
       "package geo;\npublic class Box {\n  static final int LIMIT = 3;\n  /** Doc. */\n  @Deprecated\n  static Box "
       "make() {}\n  static Box make(int a) {}\n  enum Side { LEFT }\n}\n",
       "class Box 2-9,constant Box.LIMIT 3-3,method Box.make 4-6,method Box.make 7-7,enum Box.Side 8-8", "Box.make",
       "src/app/Main.java", "package app;\nimport geo.Box;\nclass Main {\n  void run() { Box.make(); }\n}\n",
       "src/app/Main.java:4 in Main.run"},
      {"geo/shapes.go",
       "package geo\nconst Limit = 3\n// Doc.\ntype Box[T any] struct {\n}\nfunc (b *Box[T]) Area() int {}\nfunc "
       "Make() {}\n",
       "constant Limit 2-2,struct Box 3-5,method Box.Area 6-6,function Make 7-7",
       "Make",
       "main.go",
       "package main\nimport \"example.test/app/geo\"\nfunc run() { geo.Make() }\n",
       "main.go:3 in run",
       {{"go.mod", "module example.test/app\n"}}},
      {"src/geo/shapes.rs",
       "/// Doc.\n#[derive(Debug)]\npub struct Box<T>(T);\nimpl<T> Shape for Box<T> {\n    fn area(&self) "
       "{}\n}\ncfg_geo! {\n    pub fn make() {}\n}\nconst LIMIT: u8 = 3;\n",
       "struct Box 1-3,impl Box 4-6,method Box.area 5-5,function make 8-8,constant LIMIT 10-10",
       "make",
       "src/main.rs",
       "mod geo;\nuse crate::geo::{shapes::{self, Box}, other};\nfn run() { shapes::make(); }\n",
       "src/main.rs:3 in run",
       {{"src/geo/mod.rs", "pub mod shapes;\n"}}},
      {"Shapes.cs",
       "namespace Geo.Flat;\n/// <summary>Doc.</summary>\npublic class Box : IShape {\n  const int Limit = 3;\n  "
       "public int Width { get; }\n  [Pure]\n  public static Box Make() => null;\n}\n",
       "class Box 2-8,constant Box.Limit 4-4,variable Box.Width 5-5,method Box.Make 6-7", "Box.Make", "app/Main.cs",
       "using Geo.Flat;\nclass Main {\n  void Run() { Box.Make(); }\n}\n", "app/Main.cs:3 in Main.Run"},
      {"Shapes.kt",
       "package geo\nconst val LIMIT = 3\ninterface Shape\nclass Box : Shape {\n    fun area(): Int = 1\n}\ntypealias "
       "Id = String\nfun make() {}\n",
       "constant LIMIT 2-2,interface Shape 3-3,class Box 4-6,method Box.area 5-5,type Id 7-7,function make 8-8", "make",
       "app/Main.kt", "package app\nimport geo.make\nfun run() {\n    make()\n}\n", "app/Main.kt:4 in run"},
      {"Shapes.scala",
       "package geo\ntrait Shape {\n  def area: Int\n}\nobject Box extends Shape {\n  val Limit = 3\n  def make(): Int "
       "= 1\n}\n",
       "trait Shape 2-4,prototype Shape.area 3-3,class Box 5-8,constant Box.Limit 6-6,method Box.make 7-7", "Box.make",
       "app/Main.scala", "package app\nimport geo.{Box, Shape => S}\nobject Main {\n  def run() = Box.make()\n}\n",
       "app/Main.scala:4 in Main.run"},
      {"Sources/Geo/Shapes.swift",
       "protocol Shape {\n  func area() -> Int\n}\nstruct Box {\n  init() {}\n}\nextension Box: Shape {\n  func area() "
       "-> Int { 1 }\n}\nfunc make() -> Box { Box() }\n",
       "interface Shape 1-3,prototype Shape.area 2-2,struct Box 4-6,method Box.init 5-5,impl Box 7-9,method Box.area "
       "8-8,function make 10-10",
       "make", "Sources/App/main.swift", "import Geo\nfunc run() { make() }\n", "Sources/App/main.swift:2 in run"},
      {"lib/geo/box.rb",
       "module Geo\n  # Doc.\n  class Box < Base\n    LIMIT = 3\n    def empty?; end\n    def self.make; end\n  "
       "end\nend\n",
       "module Geo 1-8,class Geo.Box 2-7,constant Geo.Box.LIMIT 4-4,method Geo.Box.empty? 5-5,method Geo.Box.make 6-6",
       "Box.make", "bin/main", "#!/usr/bin/env ruby\nrequire 'geo/box'\ndef run\n  Geo::Box.make\nend\n",
       "bin/main:4 in run"},
      {"src/Box.php",
       "<?php\nnamespace Geo\\Flat;\nclass Box extends Base {\n  const LIMIT = 3;\n  /** Doc. */\n  public static "
       "function make() {}\n}\ntrait Lid {}\n",
       "class Box 3-7,constant Box.LIMIT 4-4,method Box.make 5-6,trait Lid 8-8", "Box::make", "main.php",
       "<?php\nuse Geo\\Flat\\{Box, Lid};\nfunction run() { Box::make(); }\n", "main.php:3 in run"},
      {"lua/geo/shapes.lua",
       "local M = {}\n-- Doc.\nfunction M.make()\nend\nfunction M:area() end\nlocal helper = function() end\nreturn "
       "M\n",
       "method M.make 2-4,method M.area 5-5,function helper 6-6", "make", "main.lua",
       "local shapes = require('geo.shapes')\nlocal function run() shapes.make() end\n", "main.lua:2 in run"},
      {"lib/shapes.sh", "#!/bin/sh\nLIMIT=3\n# Doc.\nmake_box() {\n  :\n}\nfunction area { :; }\n",
       "constant LIMIT 2-2,function make_box 3-6,function area 7-7", "make_box", "main",
       "#!/usr/bin/env bash\nsource \"$(dirname \"$0\")/lib/shapes.sh\"\nrun() { make_box; }\n", "main:3 in run"},
      {"lib/box.ex",
       "defmodule Geo.Box do\n  @limit 3\n  @doc \"Doc.\"\n  def make(0), do: 0\n  def make(n) when n > 0 do\n    n\n  "
       "end\n  defp area, do: 1\nend\n",
       "module Geo.Box 1-9,constant Geo.Box.limit 2-2,function Geo.Box.make 3-7,function Geo.Box.area 8-8", "Box.make",
       "lib/main.ex", "defmodule Main do\n  alias Geo.{Box}\n  def run, do: Box.make(1)\nend\n",
       "lib/main.ex:3 in Main.run"},
      {"src/Geo/Shapes.hs",
       "module Geo.Shapes where\ndata Box = Box Int\nclass Shape a where\n  area :: a -> Int\ninstance Shape Box "
       "where\n  area _ = 1\nmake :: Int -> Box\nmake 0 = Box 1\nmake n = Box n\n",
       "type Box 2-2,trait Shape 3-4,method Shape.area 4-4,impl Box 5-6,method Box.area 6-6,function make 7-9", "make",
       "app/Main.hs", "import qualified Geo.Shapes as S\nrun = S.make 1\n", "app/Main.hs:2 in run"},
      {"src/shapes.zig",
       "const std = @import(\"std\");\n/// Doc.\npub const Box = struct {\n    pub fn area() u8 {\n        const a = "
       "1;\n    }\n};\npub const limit = 3;\npub fn make() void {}\n",
       "struct Box 2-7,method Box.area 4-6,constant limit 8-8,function make 9-9", "make", "src/main.zig",
       "const shapes = @import(\"shapes.zig\");\nfn run() void {\n    shapes.make();\n}\n", "src/main.zig:3 in run"},
      {"src/shapes.jl",
       "const LIMIT = 3\nstruct Box{T} <: Shape\nend\n\"Doc.\"\nfunction make(a::Int)::Box\nend\narea(b) = 1\n",
       "constant LIMIT 1-1,struct Box 2-3,function make 4-6,function area 7-7", "make", "src/main.jl",
       "include(\"shapes.jl\")\nfunction run()\n    make(1)\nend\n", "src/main.jl:3 in run"},
  };
  return all;
}

std::string outline_text(const Json& outline) {
  std::string text;
  for (const Json& row : outline) {
    text += (text.empty() ? "" : ",") + row.at("kind").get<std::string>() + " " + row.at("title").get<std::string>() +
            " " + row.at("line").dump() + "-" + row.at("end_line").dump();
  }
  return text;
}

TEST_CASE("each language has its outline, and a pack with a proven caller in another file", "[languages]") {
  for (const Fixture& fixture : fixtures()) {
    INFO(fixture.path);
    const Sandbox box;
    box.write(fixture.path, fixture.source);
    box.write(fixture.caller_path, fixture.caller_source);
    for (const auto& [path, text] : fixture.more_files) box.write(path, text);
    Json pack = box.ok({"code-pack", fixture.path + "#" + fixture.symbol});
    CHECK(outline_text(box.read(fixture.path)["outline"]) == fixture.outline);
    INFO(pack["text"].get<std::string>());
    CHECK(contains(pack["text"].get<std::string>(), "\n## callers (static, import-scoped)\n" + fixture.call + "\n"));
    CHECK(pack["callers_proven"] == 1);
  }
}

}  // namespace
}  // namespace silica::test
