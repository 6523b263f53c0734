#pragma once

#include <atomic>
#include <thread>

#include "apps/agent/conversation.hpp"
#include "apps/obsidian/plugin_link.hpp"

namespace silica::obsidian {

/// Answers one plugin's chat messages, one turn at a time, on its own thread.
class PluginChat {
 public:
  /// If `conversation` is null, each turn gets an error that says how to choose a model.
  PluginChat(PluginLink& link, std::unique_ptr<agent::Conversation> conversation)
      : link_(link), conversation_(std::move(conversation)) {}

  /// Handles a chat frame, and ignores any other frame.
  void take(const Json& frame);

 private:
  Json run_turn(const Json& turn, const std::string& text, const std::stop_token& stop);

  PluginLink& link_;
  std::unique_ptr<agent::Conversation> conversation_;
  Json turn_;
  std::atomic<bool> is_busy_ = false;
  std::jthread thread_;  ///< Declared last, so that it is joined before the members that it uses are destroyed.
};

}  // namespace silica::obsidian
