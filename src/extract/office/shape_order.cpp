#include "extract/office/shape_order.hpp"

#include <span>

namespace silica::extract {
namespace {

struct PlacedShape {
  XmlNode node;
  Box box;
};

using Shapes = std::span<PlacedShape>;

/// Sorts the shapes along one axis, and returns how many lie before the widest gap across all of them, or 0.
size_t cut_along(Shapes shapes, double Box::* begin, double Box::* end) {
  std::ranges::stable_sort(shapes, {}, [&](const PlacedShape& shape) { return shape.box.*begin; });
  size_t cut = 0;
  double widest = 0;
  double reach = shapes.front().box.*end;
  for (size_t i = 1; i < shapes.size(); ++i) {
    const double gap = shapes[i].box.*begin - reach;
    if (gap > widest) std::tie(cut, widest) = std::tuple(i, gap);
    reach = std::max(reach, shapes[i].box.*end);
  }
  return cut;
}

/// Labels with their values are read by rows. Headings over much taller bodies of text are read by columns.
void order_shapes(Shapes shapes) {
  if (shapes.size() < 2) return;
  const auto height = [](const PlacedShape& shape) { return shape.box.height(); };
  const auto [lowest, tallest] = std::ranges::minmax(shapes, {}, height);
  size_t cut = height(tallest) > 2 * height(lowest) ? cut_along(shapes, &Box::left, &Box::right) : 0;
  if (cut == 0) cut = cut_along(shapes, &Box::top, &Box::bottom);
  if (cut == 0) cut = cut_along(shapes, &Box::left, &Box::right);
  if (cut == 0)
    return std::ranges::stable_sort(shapes, {}, [](const PlacedShape& shape) { return shape.box.top; }), void();
  order_shapes(shapes.first(cut));
  order_shapes(shapes.subspan(cut));
}

}  // namespace

std::vector<XmlNode> shapes_in_reading_order(const std::vector<XmlNode>& shapes,
                                             const std::function<std::optional<Box>(XmlNode)>& place_of) {
  // Ordering is quadratic, and so many shapes are a drawing with no order to find.
  constexpr size_t k_most = 500;
  if (shapes.size() > k_most) return shapes;
  std::vector<PlacedShape> placed;
  for (const XmlNode shape : shapes) {
    const std::optional<Box> box = place_of(shape);
    if (!box) {
      placed.push_back({shape, placed.empty() ? Box{} : placed.back().box});
      continue;
    }
    // Boxes that are placed by hand often overlap a little.
    const double inset_x = box->width() / 20;
    const double inset_y = box->height() / 10;
    placed.push_back({shape, {box->left + inset_x, box->top + inset_y, box->right - inset_x, box->bottom - inset_y}});
  }
  order_shapes(placed);
  std::vector<XmlNode> ordered;
  ordered.reserve(placed.size());
  for (const PlacedShape& shape : placed) ordered.push_back(shape.node);
  return ordered;
}

}  // namespace silica::extract
