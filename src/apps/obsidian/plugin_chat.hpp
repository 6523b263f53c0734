#pragma once

#include <atomic>
#include <thread>

#include "apps/agent/conversation.hpp"
#include "apps/obsidian/plugin_link.hpp"

namespace silica::obsidian {

/// Answers one plugin's chat, a turn at a time, on a thread of its own.
class PluginChat {
 public:
  /// Without a conversation, each turn is refused with the remedy.
  PluginChat(PluginLink& link, std::unique_ptr<agent::Conversation> conversation)
      : link_(link), conversation_(std::move(conversation)) {}

  /// Ignores a frame that is not about the chat.
  void take(const Json& frame);

 private:
  Json run_turn(const Json& turn, const std::string& text, const std::stop_token& stop);

  PluginLink& link_;
  std::unique_ptr<agent::Conversation> conversation_;
  Json turn_;
  std::atomic<bool> is_busy_ = false;
  std::jthread thread_;  ///< Last, so that it ends before what it uses.
};

}  // namespace silica::obsidian
