#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "silica/code_pack.hpp"
#include "silica/error.hpp"
#include "silica/files.hpp"
#include "silica/find.hpp"
#include "silica/import.hpp"
#include "silica/index.hpp"
#include "silica/notes.hpp"
#include "silica/read.hpp"
#include "silica/search.hpp"

namespace silica {

struct VaultOptions {
  /// This suits a long-lived process. The vault watches the folder, indexes in the background, and lets no answer wait
  /// for over a second.
  bool resident = false;
  /// This is called while files are indexed in the foreground, by one thread at a time.
  std::function<void(const Progress&)> on_progress;
  /// A resident vault then embeds the root unasked, with the default static model where none was chosen.
  bool hybrid = false;
};

/// A folder and its tools. Each throws `Error`, and can be called from several threads. Each can be
/// stopped through the token in its request, but a note that has begun to be written is finished.
class Vault {
 public:
  explicit Vault(const std::string& root, VaultOptions options = {});
  ~Vault();

  const std::string& root() const;

  InitReply init();
  InitReply init(const std::stop_token& stop);
  IndexReply index(const IndexRequest& request);
  FilesReply files(const FilesRequest& request);
  SearchReply search(const SearchRequest& request);
  FindReply find(const FindRequest& request);
  ReadReply read(const ReadRequest& request);
  CodePackReply code_pack(const CodePackRequest& request);
  ImportReply import(const ImportRequest& request);
  WriteNoteReply write_note(const WriteNoteRequest& request);
  LinksReply links(const LinksRequest& request);
  LinksReply backlinks(const LinksRequest& request);
  OrphansReply orphans();
  OrphansReply orphans(const std::stop_token& stop);
  OrphansReply orphans_page(const PageRequest& request);
  UnresolvedReply unresolved();
  UnresolvedReply unresolved(const std::stop_token& stop);
  UnresolvedReply unresolved_page(const PageRequest& request);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Documents are parsed in a child process that runs the program's own executable. So a program that uses Vault calls
/// this first in `main`, and returns the exit code if there is one.
std::optional<int> run_if_child(int argc, char** argv);

}  // namespace silica
