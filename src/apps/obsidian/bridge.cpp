#include "apps/obsidian/bridge.hpp"

#include <tuple>

#include "apps/obsidian/plugin_chat.hpp"
#include "apps/obsidian/vault_finder.hpp"
#include "platform/process.hpp"
#include "platform/random.hpp"
#include "platform/signals.hpp"
#include "platform/stream.hpp"
#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/log.hpp"
#include "util/path.hpp"
#include "util/storage.hpp"
#include "util/strings.hpp"

namespace silica::obsidian {
namespace {

constexpr std::string_view k_discovery_name = "silica-bridge.json";

Socket listen_once(const std::string& root) {
  try {
    return notes::listen_for_writes(root);
  } catch (const SystemError& error) {
    if (error.cause() == std::errc::address_in_use)
      throw bad_argument(str_cat("`connect` is running for ", root, " already"));
    throw;
  }
}

uint16_t chosen_port(const workspace::Settings& settings) {
  const auto port = parse_number<uint16_t>(trim(settings.get("SILICA_WS_PORT", "0")));
  if (!port) throw bad_argument("SILICA_WS_PORT must be a number from 0 to 65535");
  return *port;
}

void announce(std::string_view line) {
  std::ignore = standard_output().write(str_cat(line, '\n'));
}

/// The server behind `connect`. Its threads are never joined, so the object must live until the process exits.
class Bridge {
 public:
  explicit Bridge(const std::string& root)
      : root_(real_path(root).value_or(root)),
        opened_(find_vault(root_)),
        token_(settings_.get("SILICA_WS_TOKEN", hex(random_number()) + hex(random_number()))),
        provider_(agent::chosen_provider(settings_)),
        writers_(listen_once(opened_.folder)),
        plugins_(Socket::listen_on_loopback(chosen_port(settings_))) {
    if (provider_) vault_.emplace(root_, VaultOptions{.resident = true});
  }

  [[noreturn]] void run() {
    catch_signals(Signals::termination);
    Storage& storage = disk_storage();
    const Json discovery{
        {"port", plugins_.port()}, {"token", token_}, {"pid", process_id()}, {"protocolVersion", k_protocol_version}};
    for (const std::string& folder : opened_.config_folders) {
      storage.make_folders(folder, k_users_folder);
      write_file(storage, join_path(folder, k_discovery_name), to_text(discovery), AtomicFile::Commit::durable);
    }
    accept_all(plugins_, &Bridge::serve_plugin);
    accept_all(writers_, &Bridge::serve_writer);
    announce(str_cat("Waiting for Obsidian at ws://127.0.0.1:", plugins_.port(), " to connect the vault ",
                     opened_.folder, ". Ctrl-C stops."));
    wait_for_signal();
    for (const std::string& folder : opened_.config_folders) discard(storage, join_path(folder, k_discovery_name));
    if (const auto link = current()) link->say_goodbye("the bridge is stopping");
    std::_Exit(0);
  }

 private:
  void accept_all(const Socket& listener, void (Bridge::*serve)(Socket)) {
    const auto guarded = [this, serve](Socket client) {
      try {
        (this->*serve)(std::move(client));
      } catch (const std::exception& error) {
        log_warning(error.what());
      }
    };
    std::thread([&listener, guarded] {
      while (auto client = listener.accept()) {
        try {
          std::thread(guarded, *std::move(client)).detach();
        } catch (const std::system_error& error) {
          log_warning(error.what());
        }
      }
    }).detach();
  }

  std::shared_ptr<PluginLink> current() {
    const std::scoped_lock lock(mutex_);
    return current_.lock();
  }

  void serve_plugin(Socket socket) {
    const auto link = std::make_shared<PluginLink>(std::move(socket));
    if (!link->authenticate(token_)) return;
    std::shared_ptr<PluginLink> older;
    {
      // Send the welcome under the lock, so that no write is sent before it and every later write reaches this plugin.
      const std::scoped_lock lock(mutex_);
      older = std::exchange(current_, link).lock();
      link->send({{"type", "welcome"},
                  {"vault", file_name(opened_.folder)},
                  {"obsidianVersion", ""},
                  {"protocolVersion", k_protocol_version}});
    }
    if (older) older->say_goodbye("a newer connection took over");
    older.reset();
    announce("Obsidian is connected.");
    PluginChat chat(*link, provider_ ? std::make_unique<agent::Conversation>(*vault_, *provider_) : nullptr);
    while (const auto frame = link->receive()) chat.take(*frame);
    if (current() == link) announce("Obsidian has left; notes go to the disk.");
  }

  void serve_writer(Socket writer) {  // NOLINT(performance-unnecessary-value-param): it owns the connection
    const auto write = notes::receive_write(writer);
    const auto link = current();
    if (write) notes::send_outcome(writer, link ? link->write(*write) : notes::RelayOutcome());
  }

  workspace::Settings settings_;
  std::string root_;
  ObsidianVault opened_;
  std::string token_;
  std::optional<agent::Provider> provider_;
  Socket writers_;
  Socket plugins_;
  std::optional<Vault> vault_;
  std::mutex mutex_;
  std::weak_ptr<PluginLink> current_;
};

}  // namespace

void serve(const std::string& root) {
  Bridge(root).run();
}

}  // namespace silica::obsidian
