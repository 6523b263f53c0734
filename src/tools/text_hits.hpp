#pragma once

#include "silica/find.hpp"
#include "silica/search.hpp"
#include "tools/printer.hpp"

// The text form of the two tools that search.
namespace silica::tools {

void print(Printer& out, const SearchReply& reply);
void print(Printer& out, const FindReply& reply);

/// Says how many text files and folders were not searched, if any.
void print_excluded(Printer& out, size_t files, size_t folders);
void print_pending(Printer& out, size_t files);
void print_next_page(Printer& out, const std::optional<std::string>& cursor);

}  // namespace silica::tools
