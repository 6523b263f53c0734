#include "engine/cursor.hpp"
#include "engine/engine.hpp"
#include "extract/isolated.hpp"
#include "notes/link_graph.hpp"
#include "platform/process.hpp"
#include "util/log.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "vectors/dense_retriever.hpp"
#include "workspace/state_folders.hpp"

namespace silica {
namespace {

/// A note may be named by its path in the system's own form.
std::string as_link_target(const std::string& root, const std::string& name) {
  const auto absolute = AbsolutePath::parse(name);
  const auto inside = absolute ? AbsolutePath(root).path_to(*absolute) : std::nullopt;
  return inside.value_or(with_forward_slashes(name));
}

template <class Row>
std::vector<Row> rows_in(const std::vector<Row>& rows, const engine::PageRange& range) {
  return {rows.begin() + static_cast<ptrdiff_t>(range.begin), rows.begin() + static_cast<ptrdiff_t>(range.end)};
}

template <class Reply, class Row>
Reply paged(const std::string& root, const std::vector<Row>& rows, const PageRequest& request) {
  if (!request.limit && request.cursor.empty()) return {rows};
  const engine::PageRange range = engine::page_of_list(root, rows.size(), request);
  return {rows_in(rows, range), range.page};
}

}  // namespace

struct Vault::State {
  struct Engine {
    Engine(const std::shared_ptr<const workspace::Workspace>& workspace, Storage& storage, const VaultOptions& options)
        : index(workspace, storage, options.resident, options.on_progress), dense(index, storage, options) {}

    indexer::Indexer index;
    vectors::DenseRetriever dense;
    notes::LinkGraphCache links;
  };

  std::string root;
  VaultOptions options;
  workspace::Settings settings;
  Storage& storage = disk_storage();
  std::mutex mutex;
  std::shared_ptr<Engine> engine;
  std::optional<workspace::Config> adopted_config;

  /// When `git stash -u` takes vault.yaml and .silicaignore away, what they hid must stay hidden.
  void keep_adopted_config(workspace::Config& config) {
    if (const auto owner = workspace::adopted_by(root)) {
      adopted_config = config;
      adopted_config->inherited_ignore_rules = workspace::ignore_rules_in(*owner);
    } else if (adopted_config) {
      config = *adopted_config;
    }
  }

  /// Returns the engine under the configuration as it is now, so that an edit of vault.yaml needs no restart.
  std::shared_ptr<Engine> current() {
    if (!is_folder(root)) throw Error(ErrorCode::not_found, str_cat("the root ", root, " no longer exists"));
    const auto workspace = std::make_shared<workspace::Workspace>(root, settings);
    const std::scoped_lock lock(mutex);
    if (options.resident) keep_adopted_config(workspace->config);
    if (!engine || engine->index.loader().workspace().config != workspace->config)
      engine = std::make_shared<Engine>(workspace, storage, options);
    return engine;
  }

  /// Records that the root is in use. Once a day, or if `always`, it also clears what other roots have left behind.
  void tidy(const Engine& live, bool always = false) {
    try {
      if (workspace::record_use(live.index.loader().workspace(), storage) || always)
        workspace::clear_expired_state(settings, storage);
    } catch (const SystemError& error) {
      // A state folder that cannot be written is reported by whatever needs it, and must not fail a search.
      if (always) log_warning(error.what());
    }
  }

  auto ask_graph(const std::stop_token& stop, const auto& ask) {
    const auto live = current();
    auto answer = live->index.with_recovery([&] { return live->links.ask(live->index, stop, ask); });
    tidy(*live);
    return answer;
  }

  template <class Request, class Tool>
  auto run(Tool tool, const Request& request) {
    throw_if_stopped(request.stop);
    const auto live = current();
    auto reply = live->index.with_recovery([&] {
      if constexpr (std::is_invocable_v<Tool, indexer::Indexer&, const Request&>) {
        return tool(live->index, request);
      } else {
        return tool(live->index, live->dense, request);
      }
    });
    if (!std::is_same_v<Request, FilesRequest>) tidy(*live, std::is_same_v<Request, IndexRequest>);
    return reply;
  }
};

Vault::Vault(const std::string& root, VaultOptions options) : state_(std::make_unique<State>()) {
  const auto real = real_path(root);
  if (!real || !is_folder(*real)) throw bad_argument(str_cat(root, " is not a folder"));
  state_->root = *real;
  state_->options = std::move(options);
  if (state_->options.resident) state_->current();
}

Vault::~Vault() = default;

const std::string& Vault::root() const {
  return state_->root;
}

InitReply Vault::init() {
  return init({});
}

InitReply Vault::init(const std::stop_token& stop) {
  throw_if_stopped(stop);
  InitReply reply = engine::initialize(workspace::Workspace(root(), state_->settings), state_->storage);
  // A first index may take over the work of a clone.
  const bool is_indexed = is_folder(state_->current()->index.loader().workspace().state_folder);
  IndexReply indexed = index({.rebuild = is_indexed, .stop = stop});
  reply.index = indexed.index;
  reply.failed = std::move(indexed.failed);
  reply.unconverted = indexed.unconverted;
  engine::describe_left_out(state_->current()->index, reply);
  return reply;
}

IndexReply Vault::index(const IndexRequest& request) {
  return state_->run(engine::run_index, request);
}

FilesReply Vault::files(const FilesRequest& request) {
  return state_->run(engine::run_files, request);
}

SearchReply Vault::search(const SearchRequest& request) {
  return state_->run(engine::run_search, request);
}

ReadReply Vault::read(const ReadRequest& request) {
  return state_->run(engine::run_read, request);
}

CodePackReply Vault::code_pack(const CodePackRequest& request) {
  return state_->run(engine::run_code_pack, request);
}

ImportReply Vault::import(const ImportRequest& request) {
  return engine::run_import(state_->current()->index.loader(), state_->storage, request);
}

WriteNoteReply Vault::write_note(const WriteNoteRequest& request) {
  throw_if_stopped(request.stop);
  return engine::run_write_note(state_->current()->index, state_->storage, request);
}

FindReply Vault::find(const FindRequest& request) {
  return state_->run(engine::run_find, request);
}

LinksReply Vault::links(const LinksRequest& request) {
  const auto ask = [&](const notes::LinkGraph& graph) { return graph.links(as_link_target(root(), request.name)); };
  return paged<LinksReply>(root(), state_->ask_graph(request.stop, ask), {request.limit, request.cursor});
}

LinksReply Vault::backlinks(const LinksRequest& request) {
  const auto ask = [&](const notes::LinkGraph& graph) { return graph.backlinks(as_link_target(root(), request.name)); };
  return paged<LinksReply>(root(), state_->ask_graph(request.stop, ask), {request.limit, request.cursor});
}

OrphansReply Vault::orphans() {
  return orphans_page({});
}

OrphansReply Vault::orphans(const std::stop_token& stop) {
  return orphans_page({.stop = stop});
}

OrphansReply Vault::orphans_page(const PageRequest& request) {
  const auto orphans = state_->ask_graph(request.stop, std::mem_fn(&notes::LinkGraph::orphans));
  const engine::PageRange range = engine::page_of_list(root(), orphans.size(), request);
  return {root(), range.page.total, rows_in(orphans, range), range.page.next_cursor};
}

UnresolvedReply Vault::unresolved() {
  return unresolved_page({});
}

UnresolvedReply Vault::unresolved(const std::stop_token& stop) {
  return unresolved_page({.stop = stop});
}

UnresolvedReply Vault::unresolved_page(const PageRequest& request) {
  return paged<UnresolvedReply>(root(), state_->ask_graph(request.stop, std::mem_fn(&notes::LinkGraph::unresolved)),
                                request);
}

std::optional<int> run_if_child(int argc, char** argv) {
  opt_out_of_telemetry();
  const std::span arguments(argv, static_cast<size_t>(argc));
  const auto code = extract::run_extraction_child(arguments);
  return code ? code : indexer::run_slow_documents_child(arguments);
}

}  // namespace silica
