#pragma once

#include <span>
#include <string_view>

#include "search/report/parts.hpp"

namespace silica::search {

/// What speaks for a chunk. Each signal is 1 at full strength; docs/ranking.md says what they reward.
struct ReportSignals {
  float text, title, prose, presence, name, owner, file, file_title, path, siblings;
  float definition, in_output, qualified, owner_named, file_named, line_named, frame;
  float message, pairs;
  float callee, reached, tests;
  float function, calls, non_constructor;
  float dense;
};

struct ReportSignal {
  std::string_view name;  ///< `--explain` shows this, and `SILICA_WEIGHTS` takes it after `report.`.
  float ReportSignals::* member;
  float weight;
};
std::span<const ReportSignal> report_signals();

struct ReportWeights {
  ReportSignals signals;
  float repeat = 0.5F;  ///< A hit loses this much for each better one from its file.
  float role = 0.6F;    ///< A test, a document or the like keeps this part of its score.

  float sum_of(const ReportSignals& values) const;
};

/// Returns the fitted weights, with `overrides` such as "report.title=0" applied.
ReportWeights report_weights(std::string_view overrides = {});

/// How a report's words are counted. Halving or doubling any of these changes little, so they are not fitted.
struct ReportCounting {
  ByPart<float> parts{2, 1, 1, 0.1F, 1, 0.1F};
  float repeats_k1 = 8;  ///< A word's repeats in the report saturate as BM25's counts do, but later.
  float most_in_output = 3;
  float idf_exponent = 1.2F;
  float chunk_k1 = 1.2F, chunk_b = 0.6F, file_k1 = 2, file_b = 0.5F;
  float in_comment = 0.5F, in_name = 3, in_path = 5;
  float joined = 0.5F;      ///< This weighs two words run together.
  float subword = 0.5F;     ///< This weighs one part of an identifier.
  float filler = 0.2F;      ///< This weighs a word that any report may have.
  float plain_name = 0.3F;  ///< A word that is not written as a name is one with this certainty.
};
constexpr ReportCounting k_counting;

}  // namespace silica::search
