#include "apps/repl/repl.hpp"

#include <mutex>
#include <thread>
#include <tuple>

#include "apps/agent/conversation.hpp"
#include "apps/repl/line_editor.hpp"
#include "apps/repl/markdown_view.hpp"
#include "apps/skills/skills.hpp"
#include "extract/format.hpp"
#include "platform/file.hpp"
#include "platform/signals.hpp"
#include "platform/stream.hpp"
#include "platform/terminal.hpp"
#include "tools/answer.hpp"
#include "tools/json_call.hpp"
#include "util/path.hpp"
#include "util/quoting.hpp"
#include "util/utf8.hpp"

namespace silica::repl {
namespace {

/// Takes the shell's flags from the end of the text. A value runs to the next flag, and needs no quotes.
Json typed_arguments(std::string_view tool, const char* first_argument, std::string_view text) {
  const tools::Call call = tools::find_tool(tool)->prepare();
  Json arguments = Json::object();
  for (size_t at = text.rfind(" --"); at != std::string_view::npos; at = text.rfind(" --")) {
    const std::string_view flag = text.substr(at + 1, text.find(' ', at + 1) - at - 1);
    const auto parameter = std::ranges::find(call.parameters, flag, &tools::Parameter::flag);
    if (parameter == call.parameters.end() || parameter->name.empty()) break;
    std::string_view value = trim(text.substr(at + 1 + flag.size()));
    if (value.size() > 1 && contains("'\"", value.front()) && value.back() == value.front())
      value = value.substr(1, value.size() - 2);
    Json& slot = arguments[std::string(parameter->name)];
    if (std::holds_alternative<std::vector<std::string>*>(parameter->slot)) {
      slot.push_back(value);
    } else {
      slot = parameter->is_switch() ? Json(true) : Json(value);
    }
    text = text.substr(0, at);
  }
  arguments[first_argument] = text;
  return arguments;
}

class Repl {
 public:
  Repl(const std::string& root, const workspace::Settings& settings, bool has_color)
      : vault_(root, {.resident = true}), editor_(join_path(settings.home(), "repl_history")), has_color_(has_color) {
    catch_signals(Signals::interrupt);
    std::thread([this] { watch_interrupts(); }).detach();
    if (const auto provider = agent::chosen_provider(settings)) {
      chat_.emplace(vault_, *provider);
      print_line(str_cat("Ask ", provider->model, " about ", vault_.root(), ". /help lists the commands."));
    } else {
      print_line(
          str_cat("/search and /read look into ", vault_.root(), ". To ask questions, ", agent::k_no_model_hint, '.'));
    }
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

  static void write(std::string_view text) { std::ignore = standard_output().write(text); }

  /// A terminal gets whole lines, rendered and wrapped. A pipe gets the Markdown as it comes.
  void print_markdown(std::string_view text) {
    if (const auto columns = terminal_columns(); columns && !view_) view_.emplace(*columns, has_color_);
    write(view_ ? view_->feed(text) : without_controls(replace_all(text, "\r", "")));
    if (!view_ && !text.empty()) is_mid_line_ = !text.ends_with('\n');
  }

  void end_markdown() {
    if (view_) write(view_->finish());
    if (std::exchange(is_mid_line_, false)) write("\n");
    view_.reset();
  }

  /// The text may have colour codes.
  void print_wrapped(std::string_view text) {
    end_markdown();
    const size_t columns = terminal_columns().value_or(SIZE_MAX);
    while (!text.empty()) write(wrap_line(take_line(text), columns, 2));
  }

  void print_line(std::string_view text) { print_wrapped(without_controls(replace_all(text, "\r", "")) + '\n'); }

  void call_tool(std::string_view name, const Json& arguments) {
    const tools::Tool& tool = *tools::find_tool(name);
    const tools::Output output{tools::TextStyle{.color = has_color_}};
    try {
      const tools::Answer answer =
          tools::answer(tool, tools::prepare_call(tool, arguments), vault_, {set_turn(true)}, output);
      const auto* read = std::get_if<ReadReply>(&answer.reply);
      if (read != nullptr && extract::is_markdown(read->path) && terminal_columns()) {
        print_wrapped(answer.shown.substr(0, answer.shown.find('\n')));
        print_markdown(read->text);
        end_markdown();
      } else {
        print_wrapped(answer.shown);
      }
      if (read != nullptr && read->next_start)
        print_line(
            str_cat("To go on: /read ", read->path, ':', *read->next_start, '-', read->lines.value_or(UINT32_MAX)));
    } catch (const Stopped&) {
      print_line("(interrupted)");
    } catch (const std::exception& error) {
      print_wrapped(tools::show_error(error, output));
    }
    set_turn(false);
  }

  /// Runs a built-in slash command. Returns false if the line should go to the model instead.
  bool run_command(const std::string& line) {
    const std::string_view command = std::string_view(line).substr(0, line.find(' '));
    const std::string_view rest = trim(std::string_view(line).substr(command.size()));
    if (command == "/search") {
      call_tool("silica_search", typed_arguments("silica_search", "query", rest));
    } else if (command == "/read") {
      call_tool("silica_read", typed_arguments("silica_read", "path", rest));
    } else if (line == "/clear") {
      if (chat_) chat_->clear();
      print_line("The conversation is forgotten.");
    } else if (line == "/tools") {
      for (const tools::Tool& tool : tools::all_tools()) {
        if (!tool.mcp_name.empty()) print_line(str_cat(tool.mcp_name, ": ", tool.summary));
      }
    } else if (line == "/help") {
      print_line(
          "/search WORDS finds passages, with flags such as --tag after the words. /read NAME shows a note, a file, "
          "NAME#Heading or path:line.");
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
    if (!chat_)
      return print_line(str_cat("A question needs a model: ", agent::k_no_model_hint, ". /search needs none."));
    const agent::TurnEvents events{
        [&](std::string_view text) { print_markdown(text); }, [](const agent::ToolUse&) {},
        [&](const agent::ToolUse& use, const std::string& error) {
          print_line(str_cat("  [", use.name, ' ', shorten(collapse_spaces(use.arguments), 120), ']',
                             error.empty() ? "" : " failed: ", error));
        },
        [&](const std::string& what) { return confirm(str_cat("Replace ", what, '?')); }};
    try {
      chat_->run_turn(line, events, set_turn(true));
      end_markdown();
    } catch (const Stopped&) {
      print_line("(interrupted)");
    } catch (const std::exception& error) {
      print_line(str_cat("error: ", error.what()));
    }
    set_turn(false);
  }

  Vault vault_;
  std::optional<agent::Conversation> chat_;
  LineEditor editor_;
  bool has_color_;
  std::optional<MarkdownView> view_;
  bool is_mid_line_ = false;
  std::mutex mutex_;
  std::stop_source turn_{std::nostopstate};
};

}  // namespace

void run(const std::string& root, bool has_color) {
  Repl(root, {}, has_color).run();
}

}  // namespace silica::repl
