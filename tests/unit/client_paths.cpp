#include "apps/setup/client_paths.hpp"

#include <cstdlib>

#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace silica::test {
namespace {

/// Sets a variable of this process, or removes it, for as long as it lives.
class ScopedVariable {
 public:
  ScopedVariable(std::string name, const std::optional<std::string>& value) : name_(std::move(name)) {
    if (const char* old = std::getenv(name_.c_str())) old_ = old;
    set(value);
  }
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable() { set(old_); }

 private:
  void set(const std::optional<std::string>& value) const {
    value ? setenv(name_.c_str(), value->c_str(), 1) : unsetenv(name_.c_str());
  }

  std::string name_;
  std::optional<std::string> old_;
};

TEST_CASE("each client's file is where that system's version of it looks", "[setup]") {
  namespace paths = setup::client_paths;
  const Sandbox box;
  const ScopedVariable home("HOME", box.home().string());
  const ScopedVariable xdg("XDG_CONFIG_HOME", (box.home() / "xdg").string());
  const ScopedVariable roaming("APPDATA", (box.home() / "roaming").string());
  const ScopedVariable local("LOCALAPPDATA", std::nullopt);
  const auto on_each_system = [&](setup::ClientPaths (*client)(System)) {
    Strings found;
    for (const System system : {System::gnu_linux, System::macos, System::windows})
      found.push_back(fs::path(client(system).config).lexically_relative(box.home()).parent_path().string());
    return found;
  };
  CHECK(on_each_system(paths::vscode) ==
        Strings{"xdg/Code/User", "Library/Application Support/Code/User", "roaming/Code/User"});
  CHECK(on_each_system(paths::claude_desktop) ==
        Strings{"xdg/Claude", "Library/Application Support/Claude", "roaming/Claude"});
  CHECK(on_each_system(paths::zed) == Strings{"xdg/zed", ".config/zed", "roaming/Zed"});
  CHECK(on_each_system(paths::goose) == Strings{"xdg/goose", "xdg/goose", "roaming/Block/goose/config"});
  CHECK(on_each_system(paths::hermes) == Strings{".hermes", ".hermes", "AppData/Local/hermes"});
  CHECK(on_each_system(paths::opencode) == Strings(3, "xdg/opencode"));
  CHECK(on_each_system(paths::cursor) == Strings(3, ".cursor"));
  CHECK(on_each_system(paths::roo).at(2) == "roaming/Code/User/globalStorage/rooveterinaryinc.roo-cline/settings");
  CHECK(on_each_system(paths::anythingllm).at(1) == "Library/Application Support/anythingllm-desktop/storage/plugins");

  const std::string from_store = "AppData/Local/Packages/Claude_abc/LocalCache/Roaming/Claude";
  for (const std::string& folder : Strings{from_store, "roaming/devin", "xdg/devin"})
    fs::create_directories(box.home() / folder);
  CHECK(on_each_system(paths::claude_desktop).at(2) == from_store);
  CHECK(on_each_system(paths::windsurf) == Strings{"xdg/devin", "xdg/devin", "roaming/devin"});
}

}  // namespace
}  // namespace silica::test
