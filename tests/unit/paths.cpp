// Globs, and absolute paths in the syntax of each system.

#include "platform/path.hpp"
#include "support/catch.hpp"
#include "workspace/glob.hpp"

namespace silica {
namespace {

using Texts = std::vector<std::string>;

TEST_CASE("a glob matches as git's does") {
  const auto matches = [](std::string_view pattern, std::string_view path) {
    return workspace::Glob(pattern).matches(path);
  };
  CHECK(matches("*.md", "docs/a.md"));
  CHECK_FALSE(matches("/*.md", "docs/a.md"));
  CHECK_FALSE(matches("docs/*", "docs/old/a.md"));
  CHECK(matches("docs/**/a.[mt]?", "docs/old/x/a.md"));
  CHECK(matches("docs/**/a.md", "docs/a.md"));
  CHECK_FALSE(matches("docs/**", "docs"));
  CHECK_FALSE(matches("a[", "a["));
  CHECK_FALSE(matches("*.MD", "a.md"));
  CHECK(workspace::Glob("*.MD", true).matches("a.md"));
}

TEST_CASE("braces give each choice, the empty one too") {
  CHECK(workspace::expand_braces("*.ts{,x}") == Texts{"*.ts", "*.tsx"});
  CHECK(workspace::expand_braces("{a,}{b,c}") == Texts{"ab", "ac", "b", "c"});
  CHECK(workspace::expand_braces("{a}") == Texts{"{a}"});
}

AbsolutePath on_windows(std::string_view text) {
  return AbsolutePath::parse(text, PathSyntax::windows).value();
}

TEST_CASE("the way up from a path ends at its root, whatever that looks like") {
  CHECK(AbsolutePath::parse("/a/b", PathSyntax::posix)->ancestors() == Texts{"/a/b", "/a", "/"});
  CHECK(on_windows("C:\\a\\b").ancestors() == Texts{"C:/a/b", "C:/a", "C:/"});
  CHECK(on_windows("\\\\nas\\team\\a").ancestors() == Texts{"//nas/team/a", "//nas/team/"});
  CHECK(on_windows("//nas/team").is_root());
  for (const char* relative : {"a/b", "C:a", "/a", ""}) CHECK_FALSE(AbsolutePath::parse(relative, PathSyntax::windows));
  CHECK_FALSE(AbsolutePath::parse("C:/a", PathSyntax::posix));
}

TEST_CASE("a path lies within a folder only below a whole name") {
  CHECK(on_windows("C:/Work").path_to(on_windows("c:\\work\\a.md")) == "a.md");
  CHECK_FALSE(on_windows("C:/work").path_to(on_windows("C:/workshop/a.md")));
  CHECK_FALSE(on_windows("C:/work").path_to(on_windows("D:/work/a.md")));
  CHECK(on_windows("C:/work").resolve("D:\\a").text() == "D:/a");
  CHECK(on_windows("C:/work").resolve("a\\b").text() == "C:/work/a/b");
  CHECK(AbsolutePath::from_uri_path("/C:/work", PathSyntax::windows)->text() == "C:/work");
}

TEST_CASE("a name that Windows takes for another file is not valid there") {
  for (const char* name : {".env.", ".env ", ".env::$DATA", "a:b", "NUL", "con.txt", "Com1", "a*", "a\\b"}) {
    CAPTURE(name);
    CHECK_FALSE(is_valid_name(name, PathSyntax::windows));
    CHECK(is_valid_name(name, PathSyntax::posix));
  }
  for (const char* name : {".env", "null.txt", "com10", "a b.md", "été"})
    CHECK(is_valid_name(name, PathSyntax::windows));
}

}  // namespace
}  // namespace silica
