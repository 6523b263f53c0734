// The ways to name a file, a line or a symbol.

#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/wine.hpp"

namespace silica::test {
namespace {

void write_shop(const Sandbox& box) {
  box.adopt();
  box.write("src/shop/cart.py", "RATE = 2\n\n\nclass Cart:\n    def total(self):\n        return RATE\n");
  box.write("src/shop/util.py", "def total():\n    pass\n");
  box.write("tools/util.py", "def other():\n    pass\n");
  box.write("lib/com/acme/Till.java", "package com.acme;\nclass Till {\n  void open() {}\n}\n");
  box.write("notes/Stock Plan.md", "# Plan\n\n## Spring\n\nOrder seeds.\n");
}

std::string place_read(const Sandbox& box, const std::string& target, const RunOptions& options = {}) {
  const Json reply = box.ok({"read", target}, options);
  return reply["path"].get<std::string>() + " " + reply["start"].dump() + "-" + reply["end"].dump();
}

TEST_CASE("read and code-pack take lines, the end of a path, a qualified name and a note's name", "[quick]") {
  const Sandbox box;
  write_shop(box);
  for (const char* target : {"src/shop/cart.py:6", "cart.py:6:9", "shop/cart.py:5-6", "cart.py#L6", "cart.py#total",
                             "Cart.total", "shop.cart.Cart.total", "shop.Cart.total", "cart.py::Cart::total"}) {
    CAPTURE(target);
    CHECK(place_read(box, target) == "src/shop/cart.py 5-6");
    CHECK(mentions(box.ok({"code-pack", target})["selector"], "total"));
  }
  CHECK(place_read(box, "cart.py:1-4") == "src/shop/cart.py 1-4");
  CHECK(box.read("cart.py:1-4", {"--start", "2"})["end"] == 4);
  CHECK(box.read("cart.py:4", {"--limit", "2"})["end"] == 5);
  CHECK(place_read(box, "shop.cart") == "src/shop/cart.py 1-6");
  CHECK(place_read(box, "shop.util.total") == "src/shop/util.py 1-2");
  CHECK(place_read(box, "com.acme.Till.open") == "lib/com/acme/Till.java 3-3");
  CHECK(place_read(box, "stock plan") == "notes/Stock Plan.md 1-5");
  CHECK(place_read(box, "Stock Plan#Spring") == "notes/Stock Plan.md 3-5");
  CHECK(box.error_code({"read", "org.other.Till.open"}) == "not_found");
  CHECK(box.error_code({"read", "art.py"}) == "not_found");
  CHECK(box.error_code({"read", "cart.py:99"}) == "bad_argument");
}

TEST_CASE("a name that leads to several places lists them, and a path from the root wins") {
  const Sandbox box;
  write_shop(box);
  CHECK(mentions(box.failure({"read", "util.py:1"})["error"]["hint"], "src/shop/util.py:1, tools/util.py:1"));
  CHECK(mentions(box.failure({"code-pack", "total"})["error"]["hint"],
                 "src/shop/cart.py#Cart.total (line 5), src/shop/util.py#total (line 1)"));
  CHECK(place_read(box, "util.py", {.folder = "tools"}) == "tools/util.py 1-2");
  CHECK(place_read(box, "../src/shop/util.py", {.folder = "tools"}) == "src/shop/util.py 1-2");
  CHECK(box.ok({"find", "total", "--folder", "shop"}, {.folder = "src"})["total"] == 2);
  box.write("util.py", "top = 1\n");
  CHECK(place_read(box, "util.py", {.folder = "tools"}) == "util.py 1-1");
  box.write("odd.py:2", "literal\n");
  CHECK(box.read("odd.py:2")["text"] == "literal");
}

TEST_CASE("a path from another machine is refused with the name of our file") {
  const Sandbox box;
  write_shop(box);
  box.write("conf/.env", "KEY=1\n");
  const std::string drive = is_under_wine() ? "C:" : "";
  for (const char* tool : {"read", "code-pack"}) {
    const Json error = box.failure({tool, drive + "/venv/site-packages/shop/util.py:2"})["error"];
    CHECK(error["code"] == "out_of_root");
    CHECK(mentions(error["hint"], "has src/shop/util.py:2"));
    CHECK_FALSE(mentions(error["hint"], "tools/util.py"));
    CHECK_FALSE(contains(box.failure({tool, ".env"}).dump(), "KEY"));
  }
}

}  // namespace
}  // namespace silica::test
