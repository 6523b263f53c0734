#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "extract/box.hpp"
#include "extract/container/xml.hpp"

namespace silica::extract {

/// Orders a slide's shapes as a person reads them, since the file has them in the order in which they were made.
/// A shape without a place stays after the one before it.
std::vector<XmlNode> shapes_in_reading_order(const std::vector<XmlNode>& shapes,
                                             const std::function<std::optional<Box>(XmlNode)>& place_of);

}  // namespace silica::extract
