#include "extract/office/formula.hpp"

#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::extract {
namespace {

/// Parenthesizes the text unless it is a single number, name or symbol.
std::string operand(const std::string& text) {
  const bool is_number = text.find_first_not_of("0123456789.") == std::string::npos;
  const bool is_bracketed = text.starts_with('(') && text.find(')') == text.size() - 1;
  const bool is_single =
      is_number || is_bracketed || std::ranges::all_of(text, is_letter) || character_count(text) == 1;
  return is_single ? text : str_cat('(', text, ')');
}

std::string fraction(const std::string& above, const std::string& below) {
  return str_cat(operand(above), '/', operand(below));
}

std::string scripted(const std::string& base, const std::string& lower, const std::string& upper) {
  return str_cat(operand(base), lower.empty() ? "" : "_", operand(lower), upper.empty() ? "" : "^", operand(upper));
}

std::string root(const std::string& radicand, const std::string& degree) {
  return degree.empty() ? str_cat("√(", radicand, ')') : str_cat('(', radicand, ")^(1/", operand(degree), ')');
}

/// Joins the parts, adding a space where a fraction or a script would run into its neighbour: `3 1/2`, `x^2 y`.
std::string sequence(const std::vector<std::string>& parts) {
  std::string text;
  bool follows_compound = false;
  for (const std::string& part : parts) {
    if (part.empty()) continue;
    const bool is_compound = part.size() > 1 && part.find_first_of("/^_") != std::string::npos;
    const bool would_merge = !text.empty() && is_word_char(part.front()) &&
                             (follows_compound || (is_compound && is_digit(text.back()) && is_digit(part.front())));
    if (would_merge) text += ' ';
    text += part;
    follows_compound = is_compound;
  }
  return text;
}

std::vector<std::string> texts_of(XmlNode parent, std::string_view name) {
  std::vector<std::string> texts;
  for (const XmlNode node : parent) {
    if (!is_text(node) && (name.empty() || local_name(node) == name)) texts.push_back(omml_text(node));
  }
  return texts;
}

}  // namespace

std::string mathml_element(std::string_view name, const std::vector<std::string>& parts) {
  if (name.starts_with("annotation") || name == "mphantom") return {};
  if (name == "msqrt") return root(sequence(parts), "");
  if (name == "mfenced") return str_cat('(', join(parts, ", "), ')');
  if (name == "mtr") return join(parts, ", ");
  if (name == "mtable") return join(parts, "; ");
  if (parts.size() == 2) {
    if (name == "mfrac") return fraction(parts[0], parts[1]);
    if (name == "mroot") return root(parts[0], parts[1]);
    if (name == "msup") return scripted(parts[0], "", parts[1]);
    if (name == "msub" || name == "munder") return scripted(parts[0], parts[1], "");
  }
  if (parts.size() == 3 && (name == "msubsup" || name == "munderover")) return scripted(parts[0], parts[1], parts[2]);
  return sequence(parts);
}

std::string mathml_text(XmlNode node) {
  if (is_text(node)) return node.value();
  std::vector<std::string> parts;
  for (const XmlNode inner : node) {
    if (!is_text(inner) || !trim(inner.value()).empty()) parts.push_back(mathml_text(inner));
  }
  return mathml_element(local_name(node), parts);
}

std::string omml_text(XmlNode node) {
  const std::string_view name = local_name(node);
  const auto part = [&](std::string_view path) { return omml_text(child(node, path)); };
  const auto symbol = [&](std::string_view path, std::string_view usual) {
    return std::string(child(node, path) ? attribute(child(node, path), "val") : usual);
  };
  if (name == "t") return text_of(node);
  if (name == "del" || name == "moveFrom" || name.ends_with("Pr")) return {};
  if (name == "f") return fraction(part("num"), part("den"));
  if (name == "rad") return root(part("e"), part("deg"));
  if (has_word("sSup sSub sSubSup", name)) return scripted(part("e"), part("sub"), part("sup"));
  if (name == "limLow") return scripted(part("e"), part("lim"), "");
  if (name == "nary") return str_cat(scripted(symbol("naryPr/chr", "∫"), part("sub"), part("sup")), ' ', part("e"));
  if (name == "d")
    return str_cat(symbol("dPr/begChr", "("), join(texts_of(node, "e"), symbol("dPr/sepChr", "|")),
                   symbol("dPr/endChr", ")"));
  if (name == "mr") return join(texts_of(node, "e"), ", ");
  if (name == "m") return join(texts_of(node, "mr"), "; ");
  if (name == "eqArr") return join(texts_of(node, "e"), "; ");
  if (name == "oMathPara") return join(texts_of(node, ""), " ");
  return sequence(texts_of(node, ""));
}

}  // namespace silica::extract
