#include "vectors/model_recipe.hpp"

#include "util/error.hpp"
#include "util/json.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::vectors {
namespace {

using Pooling = ModelRecipe::Pooling;

/// Returns null if the model has no such file.
Json json_file(const ModelFiles& files, const std::string& name) {
  const auto path = real_path(join_path(files.folder, name));
  if (!path) return {};
  Json parsed = parse_json(read_small_file(*path).value_or(""));
  if (parsed.is_discarded()) throw bad_argument(str_cat("its ", name, " is damaged"));
  return parsed;
}

int64_t special_id(const Json& id) {
  if (!id.is_number_unsigned()) throw bad_argument("its tokenizer.json lacks the id of a special token");
  return id.get<int64_t>();
}

void read_special_tokens(const Json& tokenizer, ModelRecipe& recipe) {
  const Json& processor = member(tokenizer, "post_processor");
  const std::string type = text_member(processor, "type");
  if (type == "TemplateProcessing") {
    std::vector<int64_t>* side = &recipe.before;
    for (const Json& piece : member(processor, "single")) {
      if (piece.contains("Sequence")) side = &recipe.after;
      if (!piece.contains("SpecialToken")) continue;
      const std::string name = text_member(member(piece, "SpecialToken"), "id");
      for (const Json& id : member(member(member(processor, "special_tokens"), name.c_str()), "ids"))
        side->push_back(special_id(id));
    }
  } else if (has_word("BertProcessing RobertaProcessing", type)) {
    const auto id_of = [&](const char* key) {
      const Json& pair = member(processor, key);
      return special_id(pair.is_array() && pair.size() == 2 ? pair[1] : Json());
    };
    recipe.before = {id_of("cls")};
    recipe.after = {id_of("sep")};
  } else if (processor.is_null()) {
    const Json& vocabulary = member(member(tokenizer, "model"), "vocab");
    recipe.before = {special_id(member(vocabulary, "[CLS]"))};
    recipe.after = {special_id(member(vocabulary, "[SEP]"))};
  } else {
    throw bad_argument(str_cat("its tokenizer frames a text with ", shorten(type, 40), ", which is not supported"));
  }
}

/// Newer files name the mode, and older ones have a flag for each.
void read_pooling(const Json& config, ModelRecipe& recipe) {
  std::vector<std::string> modes;
  for (const auto& item : config.items()) {
    if (item.key().starts_with("pooling_mode_") && item.value() == true) modes.push_back(item.key().substr(13));
  }
  for (const Json& mode : member(config, "pooling_mode"))
    modes.push_back(mode.is_string() ? mode.get<std::string>() : "?");
  const std::string mode = join(modes, " and ");
  if (has_word("cls cls_token", mode)) {
    recipe.pooling = Pooling::first;
  } else if (has_word("max max_tokens", mode)) {
    recipe.pooling = Pooling::max;
  } else if (mode == "lasttoken") {
    recipe.pooling = Pooling::last;
  } else if (!has_word("mean mean_tokens mean_sqrt_len_tokens", mode)) {
    recipe.obstacle = str_cat("its pooling is '", shorten(mode, 80), "', which is not supported");
  }
}

/// An export often leaves out the pooling's file, and names only the model that it was made from. The makers of these
/// families pool by the first token.
bool is_pooled_by_first_token(const Json& config) {
  const std::string origin = ascii_lower(file_name(without_final_slashes(text_member(config, "_name_or_path"))));
  return std::ranges::any_of(split("bge- snowflake-arctic-embed mxbai-embed uae- gist-", ' '),
                             [&](std::string_view family) { return origin.starts_with(family); });
}

}  // namespace

ModelRecipe read_recipe(const ModelFiles& files, std::string_view tokenizer) {
  ModelRecipe recipe;
  read_special_tokens(parse_json(tokenizer), recipe);
  std::string pooling_folder = "1_Pooling";
  for (const Json& step : json_file(files, "modules.json")) {
    const std::string type = text_member(step, "type");
    const std::string kind = type.substr(type.rfind('.') + 1);
    if (kind == "Pooling") pooling_folder = file_name(text_member(step, "path"));
    if (!has_word("Transformer Pooling Normalize", kind))
      recipe.obstacle = str_cat("it has a ", shorten(kind, 40), " layer that its ONNX file lacks");
  }
  if (const Json pooling = json_file(files, join_path(pooling_folder, "config.json")); !pooling.is_null()) {
    read_pooling(pooling, recipe);
  } else if (is_pooled_by_first_token(json_file(files, "config.json"))) {
    recipe.pooling = Pooling::first;
  }
  const Json encoder = json_file(files, "sentence_bert_config.json");
  if (const Json& length = member(encoder, "max_seq_length"); length.is_number_unsigned())
    recipe.max_tokens = std::clamp<size_t>(length, 16, 512);
  recipe.lowers = member(encoder, "do_lower_case") == true;
  if (recipe.before.size() + recipe.after.size() >= recipe.max_tokens)
    throw bad_argument("its special tokens leave no room for text");
  return recipe;
}

}  // namespace silica::vectors
