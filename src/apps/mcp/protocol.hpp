#pragma once

#include <array>
#include <string>
#include <string_view>

#include "util/json.hpp"

// The vocabulary of JSON-RPC and MCP.
namespace silica::mcp {

/// Revisions are dates, so they compare as text.
constexpr std::string_view k_modern = "2026-07-28";
constexpr std::string_view k_with_optional_id = "2025-11-25";
constexpr std::string_view k_with_titles = "2025-06-18";  ///< This revision also dropped batches.
constexpr std::string_view k_with_annotations = "2025-03-26";
constexpr std::string_view k_oldest = "2024-11-05";
constexpr std::array k_revisions{k_modern, k_with_optional_id, k_with_titles, k_with_annotations, k_oldest};
constexpr std::string_view k_newest_legacy = k_revisions[1];

constexpr const char* k_version_key = "io.modelcontextprotocol/protocolVersion";
constexpr const char* k_capabilities_key = "io.modelcontextprotocol/clientCapabilities";
constexpr const char* k_server_info_key = "io.modelcontextprotocol/serverInfo";
constexpr const char* k_subscription_key = "io.modelcontextprotocol/subscriptionId";

enum RpcCode : int {
  k_parse_error = -32700,
  k_invalid_request = -32600,
  k_method_not_found = -32601,
  k_invalid_params = -32602,
  k_internal_error = -32603,
  k_unsupported_version = -32022,
};

struct RpcError {
  RpcCode code;
  std::string message;
  Json data;
};

}  // namespace silica::mcp
