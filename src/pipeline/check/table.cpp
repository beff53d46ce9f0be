#include <fmt/format.h>

#include "core/text.h"
#include "pipeline/check/views.h"

namespace sinew::check {
namespace {

constexpr size_t kWidestClipColumn = 40;

// `cell_of` gives a flaw's text and whether to mark it.
template <typename Cell>
std::string table_row(std::string_view title, size_t title_width, Cell cell_of) {
  std::string row = fmt::format("{:<{}}", title, title_width);
  for (const Flaw flaw : kAllFlaws) {
    const auto [text, is_marked] = cell_of(flaw);
    row += fmt::format(" {:>{}}{}", text, std::max<size_t>(name_of(flaw).size(), is_count(flaw) ? 4 : 8),
                       is_marked ? '!' : ' ');
  }
  return std::string(trim(row)) + "\n";
}

std::string clip_table(const Outcome& outcome) {
  size_t width = 5;
  std::vector<std::string> titles;
  for (const ClipOutcome& clip : outcome.clips) {
    titles.push_back(clip.clip.name.empty() ? "(unnamed)" : printable(outcome.title_of(clip)));
    width = std::max(width, std::min(titles.back().size(), kWidestClipColumn));
  }
  std::string text = table_row("clip", width, [](Flaw flaw) { return std::pair{name_of(flaw), false}; });
  for (size_t i = 0; i < titles.size(); ++i) {
    text += table_row(titles[i], width, [&](Flaw flaw) {
      const std::optional<FlawMeasure>& measure = outcome.clips[i].quality.flaws[flaw];
      return std::pair{measure ? to_string(flaw, measure->value) : "-", outcome.fails(outcome.clips[i], flaw)};
    });
  }
  return text + table_row("limit", width,
                          [&](Flaw flaw) { return std::pair{to_string(flaw, outcome.limits.flaws[flaw]), false}; });
}

// Each remedy is given once, after the last flaw that it mends.
std::string clip_failures(const Outcome& outcome, const ClipOutcome& clip) {
  std::string text = printable(outcome.title_of(clip)) + "\n";
  std::string remedy;
  const auto close_remedy = [&] { text += remedy.empty() ? "" : fmt::format("    {}.\n", remedy); };
  for (const Flaw flaw : kAllFlaws) {
    if (!outcome.fails(clip, flaw)) continue;
    if (remedy != remedy_for(clip, flaw)) close_remedy();
    remedy = remedy_for(clip, flaw);
    text += fmt::format("  {} {}: {}.\n", name_of(flaw), to_string(flaw, clip.quality.flaws[flaw]->value),
                        printable(outcome.frames_in_words(clip, flaw)));
  }
  close_remedy();
  return text;
}

}  // namespace

std::string to_table(const Outcome& outcome) {
  std::string text = fmt::format("{}: {}\n", printable(outcome.character.path), printable(outcome.rig.summary));
  for (const Finding& finding : outcome.rig.findings) {
    text += fmt::format("  {}: {}.\n    {}.\n", name_of(finding.severity), printable(finding.cause),
                        printable(finding.remedy));
  }
  if (!outcome.clips.empty()) text += "\n" + clip_table(outcome);
  for (const ClipOutcome& clip : outcome.clips) {
    if (outcome.fails(clip)) text += "\n" + clip_failures(outcome, clip);
  }
  return text + "\n" + outcome.verdict() + "\n";
}

}  // namespace sinew::check
