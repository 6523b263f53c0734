#include "search/report/weights.hpp"

#include "search/weights.hpp"
#include "util/strings.hpp"

namespace silica::search {
namespace {

// bench/fit.py gives these weights. They are log-odds. Only `dense` is set by hand.
constexpr std::array k_report_table{
    ReportSignal{"text", &ReportSignals::text, 3.72F},
    ReportSignal{"title", &ReportSignals::title, 0.28F},
    ReportSignal{"prose", &ReportSignals::prose, 1.66F},
    ReportSignal{"presence", &ReportSignals::presence, 1.18F},
    ReportSignal{"name", &ReportSignals::name, 1.02F},
    ReportSignal{"owner", &ReportSignals::owner, 1.12F},
    ReportSignal{"file", &ReportSignals::file, 0.81F},
    ReportSignal{"file_title", &ReportSignals::file_title, 1.38F},
    ReportSignal{"path", &ReportSignals::path, 2.08F},
    ReportSignal{"siblings", &ReportSignals::siblings, 0.43F},
    ReportSignal{"definition", &ReportSignals::definition, 0.46F},
    ReportSignal{"in_output", &ReportSignals::in_output, 1.00F},
    ReportSignal{"qualified", &ReportSignals::qualified, 1.73F},
    ReportSignal{"owner_named", &ReportSignals::owner_named, 0.28F},
    ReportSignal{"file_named", &ReportSignals::file_named, 1.02F},
    ReportSignal{"line_named", &ReportSignals::line_named, 1.60F},
    ReportSignal{"frame", &ReportSignals::frame, 1.24F},
    ReportSignal{"message", &ReportSignals::message, 1.40F},
    ReportSignal{"pairs", &ReportSignals::pairs, 1.04F},
    ReportSignal{"callee", &ReportSignals::callee, 0.93F},
    ReportSignal{"reached", &ReportSignals::reached, 1.65F},
    ReportSignal{"tests", &ReportSignals::tests, 0.88F},
    ReportSignal{"function", &ReportSignals::function, 1.77F},
    ReportSignal{"calls", &ReportSignals::calls, 1.72F},
    ReportSignal{"non_constructor", &ReportSignals::non_constructor, 1.04F},
    ReportSignal{"dense", &ReportSignals::dense, 2.0F},
};
static_assert(sizeof(ReportSignals) == k_report_table.size() * sizeof(float), "each signal needs a row");

}  // namespace

std::span<const ReportSignal> report_signals() {
  return k_report_table;
}

float ReportWeights::sum_of(const ReportSignals& values) const {
  float sum = 0;
  for (const ReportSignal& signal : k_report_table) sum += signals.*signal.member * values.*signal.member;
  return sum;
}

ReportWeights report_weights(std::string_view overrides) {
  ReportWeights weights{};
  for (const ReportSignal& signal : k_report_table)
    weights.signals.*signal.member = overridden(overrides, str_cat("report.", signal.name), signal.weight);
  weights.repeat = overridden(overrides, "report.repeat", weights.repeat);
  weights.role = overridden(overrides, "report.role", weights.role);
  return weights;
}

}  // namespace silica::search
