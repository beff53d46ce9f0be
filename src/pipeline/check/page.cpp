#include <fmt/format.h>

#include "asset/paths.h"
#include "core/text.h"
#include "pipeline/check/views.h"

namespace sinew::check {
namespace {

constexpr std::string_view kPageHead = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #222a36; background: #fff; max-width: 1080px; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word; }
h1 { margin-bottom: 0; } h2 { margin-top: 1.6em; } h3 { margin: 0; } a { color: #1558b0; } code { display: inline-block; }
.dim, dd, figcaption span { color: #5c6677; }
.verdict { padding: .6em 1em; border-radius: 6px; background: #e2f4e6; font-weight: 600; }
.bad, .error { background: #fde4e1; color: #a3190d; font-weight: 600; } .warning { background: #fff2cf; } .note { background: #eceff4; }
.scroll { overflow-x: auto; } table { border-collapse: collapse; width: 100%; }
th, td { padding: .3em .7em; border-bottom: 1px solid #dde1e8; text-align: left; }
.figures :is(th, td):not(:first-child) { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
section { border-top: 2px solid #dde1e8; margin-top: 2em; padding-top: 1em; }
.grid { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(300px, 100%), 1fr)); gap: 1em; margin-top: 1em; }
.grid.wide { grid-template-columns: repeat(auto-fill, minmax(min(460px, 100%), 1fr)); }
figure { margin: 0; } img, svg { width: 100%; display: block; border-radius: 4px; } figcaption b { padding: 0 .25em; }
svg { background: #f6f7fa; font-size: 10px; fill: #5c6677; } .under { fill: #6f9bd8; } .over { fill: #d9473a; }
.limit { stroke: #a3190d; stroke-dasharray: 3 3; stroke-width: .7; } dt { font-weight: 600; float: left; width: 7em; } dd { margin-left: 7em; }
</style>
)";

std::string escaped(std::string_view text) {
  std::string html;
  for (const char letter : printable(text)) {
    const bool is_markup = std::string_view("<>&\"'").find(letter) != std::string_view::npos;
    html += is_markup ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  }
  return html;
}

// A remedy names commands between backticks.
std::string remedy_html(std::string_view remedy) {
  std::string html;
  bool in_code = false;
  for (const char letter : escaped(remedy)) {
    if (letter == '`') in_code = !in_code;
    html += letter != '`' ? std::string(1, letter) : (in_code ? "<code>" : "</code>");
  }
  return html + (in_code ? "</code>." : ".");
}

std::string base64_of(ByteView bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += 3) {
    const size_t count = std::min<size_t>(3, bytes.size() - at);
    uint32_t group = 0;
    for (size_t i = 0; i < count; ++i) group |= uint32_t{bytes[at + i]} << (16 - 8 * i);
    for (size_t i = 0; i < 4; ++i) text += i <= count ? kDigits[group >> (18 - 6 * i) & 63U] : '=';
  }
  return text;
}

// A bar for each frame, or for the worst of several in a long clip.
std::string plot_of(const FlawMeasure& measure, Flaw flaw, float limit, float duration_s) {
  constexpr float kWidth = 300, kBase = 76, kTall = 60;
  const size_t frames = measure.by_frame.size();
  const size_t bars = std::min<size_t>(frames, 300);
  const float top = std::max({measure.by_frame[measure.worst_frame], limit * 1.25f, 1e-3f});
  const float step = kWidth / static_cast<float>(bars);
  std::array<std::string, 2> under_and_over;
  for (size_t bar = 0; bar < bars; ++bar) {
    float worst = NAN;
    for (size_t frame = bar * frames / bars; frame < (bar + 1) * frames / bars; ++frame)
      worst = std::fmax(worst, measure.by_frame[frame]);
    if (std::isnan(worst)) continue;
    under_and_over[worst > limit ? 1 : 0] +=
        fmt::format("M{:.1f} {}v-{:.1f}h{:.1f}V{}z", static_cast<float>(bar) * step, kBase,
                    std::max(0.6f, kTall * worst / top), step > 3 ? step - 0.8f : step, kBase);
  }
  return fmt::format(
      R"(<svg viewBox="0 0 300 90" role="img" aria-label="{} over time"><path class="under" d="{}"/><path class="over" d="{}"/>)"
      R"(<path class="limit" d="M0 {:.1f}h300"/><text x="3" y="11">peak {}</text><text x="297" y="11" text-anchor="end">limit {}</text>)"
      R"(<text x="3" y="87">0 s</text><text x="297" y="87" text-anchor="end">{:.2f} s</text></svg>)",
      name_of(flaw), under_and_over[0], under_and_over[1], kBase - kTall * limit / top,
      to_string(flaw, measure.by_frame[measure.worst_frame]), to_string(flaw, limit), duration_s);
}

std::string figure_label(const Outcome& outcome, const ClipOutcome& clip, Flaw flaw) {
  return fmt::format(R"(<b{}>{} {}</b>)", outcome.fails(clip, flaw) ? R"( class="bad")" : "", name_of(flaw),
                     to_string(flaw, clip.quality.flaws[flaw]->value));
}

std::string clip_section(const Outcome& outcome, size_t index, const WorstFrames& pictures) {
  const ClipOutcome& clip = outcome.clips[index];
  std::string plots, frames;
  for (const Flaw flaw : kAllFlaws) {
    const std::optional<FlawMeasure>& measure = clip.quality.flaws[flaw];
    if (!measure) continue;
    // A figure that is shown as zero would give an empty plot.
    if (flaw != Flaw::kLoopSeam && measure->by_frame[measure->worst_frame] >= 0.05f) {
      plots +=
          fmt::format("<figure>{}<figcaption>{}</figcaption></figure>\n",
                      plot_of(*measure, flaw, is_count(flaw) ? 0 : outcome.limits.flaws[flaw], clip.clip.duration_s),
                      figure_label(outcome, clip, flaw));
    }
    const auto picture = pictures.find({index, flaw});
    if (picture == pictures.end() && !outcome.fails(clip, flaw)) continue;
    const std::string image =
        picture == pictures.end()
            ? ""
            : fmt::format(R"(<img alt="The frame with the worst {}" src="data:image/jpeg;base64,{}">)", name_of(flaw),
                          base64_of(picture->second));
    frames += fmt::format("<figure>{}<figcaption>{} {}. <span>{}</span></figcaption></figure>\n", image,
                          figure_label(outcome, clip, flaw), escaped(outcome.frames_in_words(clip, flaw)),
                          outcome.fails(clip, flaw) ? remedy_html(remedy_for(clip, flaw)) : "");
  }
  return fmt::format(
      "<section id=\"clip-{}\"><h3>{}</h3><div class=\"dim\">{} · {:.2f} s{}</div>\n<div class=\"grid\">{}</div><div "
      "class=\"grid wide\">{}</div></section>\n",
      index, escaped(clip.clip.name), escaped(file_name_of(clip.file)), clip.clip.duration_s,
      clip.fit ? fmt::format(" · {} fit", name_of(*clip.fit)) : "", plots, frames);
}

std::string figures_table(const Outcome& outcome) {
  std::string heads, limits, meanings, rows;
  for (const Flaw flaw : kAllFlaws) {
    heads += fmt::format("<th>{}</th>", name_of(flaw));
    limits += fmt::format("<td>{}</td>", to_string(flaw, outcome.limits.flaws[flaw]));
    meanings += fmt::format("<dt>{}</dt><dd>{}.</dd>\n", name_of(flaw), escaped(meaning_of(flaw)));
  }
  for (size_t index = 0; index < outcome.clips.size(); ++index) {
    const ClipOutcome& clip = outcome.clips[index];
    rows += fmt::format(R"(<tr><td><a href="#clip-{}">{}</a></td>)", index, escaped(outcome.title_of(clip)));
    for (const Flaw flaw : kAllFlaws) {
      const std::optional<FlawMeasure>& measure = clip.quality.flaws[flaw];
      rows += fmt::format("<td{}>{}</td>", outcome.fails(clip, flaw) ? R"( class="bad")" : "",
                          measure ? to_string(flaw, measure->value) : "–");
    }
    rows += "</tr>\n";
  }
  return fmt::format(
      "<h2>Clips</h2><div class=\"scroll\"><table class=\"figures\"><tr><th>clip</th>{}</tr>\n{}<tr "
      "class=\"dim\"><td>limit</td>{}</tr></table></div>\n"
      "<details><summary>What the figures mean</summary><dl>{}</dl><p>A leg is thigh plus shin. Frames are the clip's "
      "own, counted from 0; jerks and flips are measured at 30 a second. "
      "A dash is a figure that does not apply. In the pictures, what lies under the floor is red.</p></details>\n",
      heads, rows, limits, meanings);
}

std::string finding_row(std::string_view severity, std::string_view cause, std::string_view remedy) {
  return fmt::format("<tr><td class=\"{0}\">{0}</td><td>{1}</td><td class=\"dim\">{2}</td></tr>\n", severity,
                     escaped(cause), remedy_html(remedy));
}

}  // namespace

std::string to_html(const Outcome& outcome, const WorstFrames& pictures) {
  std::string html(kPageHead);
  html += fmt::format(
      "<title>{0}: Sinew check</title></head><body>\n<h1>{0}</h1><div class=\"dim\">{1}</div>\n<p "
      "class=\"verdict{2}\">{3}</p>\n",
      escaped(file_name_of(outcome.character.path)), escaped(outcome.rig.summary), outcome.fails() ? " bad" : "",
      outcome.verdict());
  std::string findings, errors;
  for (const Finding& finding : outcome.rig.findings)
    findings += finding_row(name_of(finding.severity), finding.cause, finding.remedy);
  for (const Error& error : outcome.refused) {
    errors += finding_row("error", error.file.empty() ? error.cause : error.file + ": " + error.cause, error.remedy);
  }
  if (!findings.empty()) html += "<h2>Rig</h2><table>\n" + findings + "</table>\n";
  if (!errors.empty()) html += "<h2>Not checked</h2><table>\n" + errors + "</table>\n";
  if (!outcome.clips.empty()) html += figures_table(outcome);
  for (size_t index = 0; index < outcome.clips.size(); ++index) html += clip_section(outcome, index, pictures);
  return html + "</body></html>\n";
}

}  // namespace sinew::check
