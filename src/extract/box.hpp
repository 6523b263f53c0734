#pragma once

#include <algorithm>

namespace silica::extract {

/// A rectangle, measured from the top left corner of its page or slide.
struct Box {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  double width() const { return right - left; }
  double height() const { return bottom - top; }
  double middle_x() const { return (left + right) / 2; }
  double middle_y() const { return (top + bottom) / 2; }
  bool holds(double x, double y) const { return x >= left && x <= right && y >= top && y <= bottom; }
  Box joined(const Box& other) const {
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
  }
};

}  // namespace silica::extract
