#include "apps/mcp/served_root.hpp"

#include "platform/file.hpp"
#include "platform/process.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::mcp {
namespace {

std::optional<std::string> existing_folder(const std::string& path) {
  return is_folder(path) ? real_path(path) : std::nullopt;
}

std::optional<std::string> folder_of_uri(std::string_view uri) {
  constexpr std::string_view k_scheme = "file:";
  if (ascii_lower(uri.substr(0, k_scheme.size())) == k_scheme) uri.remove_prefix(k_scheme.size());
  if (uri.starts_with("//localhost/")) uri.remove_prefix(uri.find('/', 2));
  if (uri.starts_with("//") && !uri.starts_with("///")) return std::nullopt;
  const auto folder_at = [](std::string_view text) {
    const auto path = AbsolutePath::from_uri_path(text);
    return path ? existing_folder(path->text()) : std::nullopt;
  };
  // Some clients do not escape their paths.
  const auto decoded = folder_at(percent_decode(uri));
  return decoded ? decoded : folder_at(uri);
}

}  // namespace

ServedRoot::ServedRoot(std::optional<workspace::Root> named, bool hybrid, bool no_init)
    : named_(std::move(named)),
      hybrid_(hybrid),
      no_init_(no_init),
      project_folder_(existing_folder(environment_variable("CLAUDE_PROJECT_DIR").value_or(""))),
      working_folder_(real_path(".").value_or(AbsolutePath(own_executable()).root().text())) {
  if (project_folder_ && workspace::requires_explicit_root(*project_folder_)) project_folder_.reset();
}

bool ServedRoot::was_served(const std::string& root) const {
  const std::scoped_lock lock(mutex_);
  return vault_ && vault_->root() == root;
}

bool ServedRoot::can_serve(const workspace::Root& root) const {
  return was_served(root.path) || (root.named && no_init_) ||
         ((root.named || !workspace::requires_explicit_root(root.path)) && workspace::is_adopted(root.path));
}

workspace::Root ServedRoot::root_above(const std::string& folder) const {
  return workspace::nearest_root(folder, [this](const std::string& each) { return can_serve({each}); });
}

bool ServedRoot::needs_client_roots() const {
  return !named_ && !project_folder_ && !can_serve(find());
}

workspace::Root ServedRoot::find(const std::vector<std::string>& client_roots) const {
  if (named_) return *named_;
  if (project_folder_) return root_above(*project_folder_);
  std::vector<workspace::Root> choices{root_above(working_folder_)};
  for (const std::string& uri : client_roots) {
    if (const auto folder = folder_of_uri(uri)) choices.push_back(root_above(*folder));
  }
  const auto served = std::ranges::find_if(choices, [this](const workspace::Root& root) { return can_serve(root); });
  // If none can be served, the folder to suggest for `init` is the client's first.
  return served != choices.end() ? *served : choices[choices.size() > 1 ? 1 : 0];
}

std::shared_ptr<Vault> ServedRoot::open(const workspace::Root& root) {
  if (!root.named && workspace::requires_explicit_root(root.path)) {
    throw Error(
        ErrorCode::not_initialised,
        str_cat("the server started in ", root.path,
                ", which is never indexed unless it is named, and the client named no project; in the project, "
                "run `silica-core init` and then `silica-core setup CLIENT --vault .`, and restart the client"));
  }
  if (!can_serve(root)) {
    throw Error(
        ErrorCode::not_initialised,
        str_cat(root.path, " is not adopted; if the user wants it indexed, run `silica-core init` there and call again",
                root.named || project_folder_
                    ? ""
                    : ". If the project is another folder, pin that with `silica-core setup CLIENT --vault DIR`"));
  }
  const std::scoped_lock lock(mutex_);
  if (!vault_ || vault_->root() != root.path)
    vault_ = std::make_shared<Vault>(root.path, VaultOptions{.resident = true, .hybrid = hybrid_});
  return vault_;
}

}  // namespace silica::mcp
