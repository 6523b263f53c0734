#include "extract/office/rtf_objects.hpp"

#include "extract/office/formula.hpp"
#include "extract/symbol_font.hpp"
#include "util/strings.hpp"

namespace silica::extract {

XmlNode RtfEquation::begin() {
  tree_.reset();
  return tree_.append_child("oMath");
}

XmlNode RtfEquation::open(XmlNode parent, std::string_view word) {
  return parent.append_child(std::string(word.substr(1)).c_str());
}

void RtfEquation::add_text(XmlNode element, std::string_view text) {
  // A property, such as the sign of a sum, has its value in an attribute.
  if (local_name(element.parent()).ends_with("Pr")) {
    element.append_attribute("val").set_value(std::string(trim(text)).c_str());
  } else {
    element.append_child("t").text().set(std::string(text).c_str());
  }
}

std::string RtfEquation::text() const {
  return omml_text(tree_.document_element());
}

void RtfField::set(std::string_view word, int number) {
  constexpr int k_undefined = 25;
  if (word == "fftype") type = number;
  if (word == "ffres" && number != k_undefined) result = number;
  if (word == "ffdefres") default_result = number;
}

std::string RtfField::text() const {
  constexpr int k_tick_box = 1;
  const auto value = static_cast<size_t>(result.value_or(default_result));
  if (type == k_tick_box) return std::string(tick_box(value != 0));
  return value < entries.size() ? entries[value] : symbol_field_text(code);
}

void RtfColumns::set(std::string_view word, int number) {
  if (word == "trowd") {
    left_ = 0;
    edges_.clear();
  }
  if (word == "trleft") left_ = number;
  if (word == "cellx") edges_.push_back(number);
}

std::vector<std::string> RtfColumns::placed(std::vector<std::string> cells) {
  constexpr int64_t k_slack = 120;  // In twentieths of a point.
  if (edges_.size() != cells.size()) return cells;
  if (cells.size() >= columns_.size()) {
    columns_ = edges_;
    return cells;
  }
  std::vector<std::string> row;
  for (size_t i = 0; i < cells.size(); ++i) {
    const int64_t left = i == 0 ? left_ : edges_[i - 1];
    while (row.size() < columns_.size() && columns_[row.size()] <= left + k_slack) row.emplace_back();
    row.push_back(std::move(cells[i]));
  }
  return row;
}

}  // namespace silica::extract
