#include "apps/repl/repl.hpp"

#include <mutex>
#include <thread>
#include <tuple>

#include "apps/agent/conversation.hpp"
#include "apps/repl/line_editor.hpp"
#include "apps/skills/skills.hpp"
#include "platform/file.hpp"
#include "platform/signals.hpp"
#include "platform/stream.hpp"
#include "tools/table.hpp"
#include "util/path.hpp"
#include "util/quoting.hpp"
#include "util/utf8.hpp"

namespace silica::repl {
namespace {

class Repl {
 public:
  Repl(const std::string& root, const workspace::Settings& settings, const agent::Provider& provider)
      : vault_(root, {.resident = true}), chat_(vault_, provider), editor_(join_path(settings.home(), "repl_history")) {
    catch_signals(Signals::interrupt);
    std::thread([this] { watch_interrupts(); }).detach();
    print_line(str_cat("Ask ", provider.model, " about ", vault_.root(), ". /help lists the commands."));
  }

  [[noreturn]] void run() {
    while (const auto typed = editor_.read("silica> ")) {
      const std::string line = repair_utf8(trim(*typed));
      if (line == "/exit" || line == "/quit" || line == "/q") break;
      if (!line.empty() && !run_command(line)) run_turn(line);
    }
    std::_Exit(0);
  }

 private:
  void watch_interrupts() {
    while (wait_for_signal()) {
      const std::scoped_lock lock(mutex_);
      if (turn_.request_stop()) continue;
      // Ctrl-C exits at the prompt, or when it is pressed again in a turn that has not stopped.
      editor_.restore_terminal();
      std::ignore = standard_output().write("\n");
      std::_Exit(0);
    }
  }

  void print(std::string_view text) {
    std::ignore = standard_output().write(without_controls(replace_all(text, "\r", "")));
    if (!text.empty()) is_mid_line_ = !text.ends_with('\n');
  }

  void print_line(std::string_view text) { print(str_cat(is_mid_line_ ? "\n" : "", text, '\n')); }

  /// Runs a built-in slash command. Returns false if the line should go to the model instead.
  bool run_command(const std::string& line) {
    if (line == "/clear") {
      chat_.clear();
      print_line("The conversation is forgotten.");
    } else if (line == "/tools") {
      for (const tools::Tool& tool : tools::all_tools()) {
        if (!tool.mcp_name.empty()) print_line(str_cat(tool.mcp_name, ": ", tool.summary));
      }
    } else if (line == "/help") {
      print_line(
          "/tools lists the model's tools, /clear forgets the conversation, and /exit leaves. Ctrl-C ends a turn.");
      for (const skills::Skill& skill : skills::all_skills()) {
        const std::string about = skill.description();
        print_line(str_cat('/', skill.name, ": ", about.substr(0, about.find(". "))));
      }
    } else if (line.starts_with('/') && std::ranges::all_of(line.substr(1), is_letter) && !skills::expand_skill(line)) {
      print_line(str_cat("There is no command ", line, "; /help lists them."));
    } else {
      return false;
    }
    return true;
  }

  std::stop_token set_turn(bool is_running) {
    const std::scoped_lock lock(mutex_);
    turn_ = is_running ? std::stop_source() : std::stop_source(std::nostopstate);
    return turn_.get_token();
  }

  /// Asks a yes/no question. Any answer but yes, including the end of the input, means no.
  bool confirm(const std::string& question) {
    print_line(question);
    const std::string answer = ascii_lower(trim(editor_.read("[y/N] ").value_or("")));
    return answer == "y" || answer == "yes";
  }

  void run_turn(const std::string& line) {
    const agent::TurnEvents events{
        [&](std::string_view text) { print(text); }, [](const agent::ToolUse&) {},
        [&](const agent::ToolUse& use, const std::string& error) {
          print_line(str_cat("  [", use.name, ' ', shorten(collapse_spaces(use.arguments), 120), ']',
                             error.empty() ? "" : " failed: ", error));
        },
        [&](const std::string& path) { return confirm(str_cat("Replace ", path, '?')); }};
    try {
      chat_.run_turn(line, events, set_turn(true));
      if (is_mid_line_) print("\n");
    } catch (const Stopped&) {
      print_line("(interrupted)");
    } catch (const std::exception& error) {
      print_line(str_cat("error: ", error.what()));
    }
    set_turn(false);
  }

  Vault vault_;
  agent::Conversation chat_;
  LineEditor editor_;
  bool is_mid_line_ = false;
  std::mutex mutex_;
  std::stop_source turn_{std::nostopstate};
};

}  // namespace

void run(const std::string& root) {
  const workspace::Settings settings;
  const auto provider = agent::chosen_provider(settings);
  if (!provider) throw bad_argument(str_cat("the repl needs a model: ", agent::k_no_model_hint));
  Repl(root, settings, *provider).run();
}

}  // namespace silica::repl
