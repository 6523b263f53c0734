#include "codegraph/resolvers/import_syntax.hpp"
#include "codegraph/resolvers/table.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {
namespace {

constexpr std::string_view k_python_standard_modules =
    "__future__ _thread abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop "
    "base64 bdb binascii bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop "
    "collections colorsys compileall compression concurrent configparser contextlib contextvars copy copyreg crypt csv "
    "ctypes curses dataclasses datetime dbm decimal difflib dis distutils doctest email encodings ensurepip enum errno "
    "faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext "
    "glob graphlib grp gzip hashlib heapq hmac html http idlelib imaplib imghdr imp importlib inspect io ipaddress "
    "itertools json keyword lib2to3 linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap "
    "modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator "
    "optparse os ossaudiodev pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath "
    "pprint profile pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib "
    "resource rlcompleter runpy sched secrets select selectors shelve shlex shutil signal site smtpd smtplib sndhdr "
    "socket socketserver spwd sqlite3 sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct "
    "subprocess sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios textwrap this "
    "threading time timeit tkinter token tokenize tomllib trace traceback tracemalloc tty turtle turtledemo types "
    "typing unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser winreg winsound wsgiref xdrlib "
    "xml xmlrpc zipapp zipfile zipimport zlib zoneinfo";

bool is_outside_package(FileList& files, std::string_view root) {
  return files.find(str_cat(root, "__init__.py")) == nullptr;
}

bool is_python_source_root(FileList& files, std::string_view root) {
  return (root.ends_with("src/") || root == "lib/") && is_outside_package(files, root);
}

SourceFiles find_python_file(ModuleFinder& finder, const SourceFile& importer, std::string_view dotted) {
  const size_t dots = std::min(dotted.find_first_not_of('.'), dotted.size());
  const std::string path = dots_to_slashes(dotted.substr(dots));
  const Endings endings{"/__init__.py", ".py", ".pyi", "/__init__.pyi"};
  if (dots > 0) {
    std::string up;
    for (size_t level = 1; level < dots; ++level) up += "../";
    return finder.relative_to_folder(parent_path(importer.path()), up + path,
                                     path.empty() ? Endings{"/__init__.py"} : endings);
  }
  if (SourceFiles found = finder.relative_to_folder("", path, endings); !found.empty()) return found;
  if (has_word(k_python_standard_modules, dotted.substr(0, dotted.find('.')))) return {};
  // Any folder that is not a package may be on the module path, such as `src/` or a script's folder.
  if (!contains(path, '/')) return finder.nearest(importer, path, endings, is_python_source_root, is_outside_package);
  SourceFiles found = finder.nearest(importer, path, endings, is_outside_package);
  // The root may itself be the package that the first name refers to.
  if (found.empty() && finder.files().find("__init__.py") != nullptr)
    found = finder.relative_to_folder("", path.substr(path.find('/') + 1), endings);
  return found;
}

/// `from . import b` binds the submodule `b`, so it does not hide that submodule.
std::string_view name_hiding_submodule(const SourceFile& file, const EdgeView& edge) {
  return edge.target == "." ? std::string_view() : resolver_for(file).local_name(edge);
}

/// Python imports a dotted module, relative to the importer or to a folder on the module path.
class PythonResolver final : public ImportResolver {
 public:
  ScopeRules rules() const override { return {.methods_need_receiver = true}; }

  bool opens_module(const SourceFile& /*importer*/, const EdgeView& edge) const override { return is_wildcard(edge); }

 private:
  Import find_module(ModuleFinder& finder, const Request& request) const override {
    const SourceFiles module = find_python_file(finder, request.importer, request.target);
    if (request.member.empty()) return {module};
    // `from a import b` prefers a name that `a` binds, and falls back to the submodule `a.b`.
    if (!module.empty()) {
      const SourceFile& file = *module.front();
      const bool is_package = file_stem(file.path()) == "__init__";
      if (!is_package ||
          (&file != &request.importer && finder.bound_in(file, name_hiding_submodule).contains(request.member)))
        return {module, request.member};
    }
    const SourceFiles submodule = find_python_file(
        finder, request.importer, str_cat(request.target, request.target.ends_with('.') ? "" : ".", request.member));
    return submodule.empty() ? Import{module, request.member} : Import{submodule};
  }

  std::string_view module_name(std::string_view target) const override { return target; }

  std::string package_name(std::string_view target) const override {
    const std::string name = first_names(target, '.', 1);
    return has_word(k_python_standard_modules, name) ? "" : name;
  }

  void add_import_names(const SourceFile& file, std::vector<std::string>& names) const override {
    if (file_stem(file.path()) == "__init__") add_top_level_names(file, names);
  }
};

}  // namespace

const ImportResolver& python_resolver() {
  static constexpr PythonResolver k_resolver{};
  return k_resolver;
}

}  // namespace silica::codegraph
