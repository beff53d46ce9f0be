#include <fmt/format.h>

#include "asset/paths.h"
#include "core/text.h"
#include "pipeline/overwrite.h"
#include "pipeline/preview/cast.h"
#include "pipeline/preview/shot_options.h"
#include "sinew/pipeline/preview.h"

namespace sinew {
namespace {

constexpr double kMostPicturePixels = 100e6;
constexpr size_t kMostPictureSide = 65535;

const Clip* longest_clip(const std::vector<Actor>& actors) {
  const Clip* longest = nullptr;
  for (const Actor& actor : actors) {
    if (actor.clip != nullptr && (longest == nullptr || actor.clip->duration_s >= longest->duration_s))
      longest = actor.clip;
  }
  return longest;
}

// The grid with the fewest empty cells among those that are shaped about like a screen.
int sheet_columns(int frames, double frame_aspect) {
  const auto cost = [&](int columns) {
    const int rows = (frames + columns - 1) / columns;
    return std::abs(strict::log(columns * frame_aspect / rows / 1.5)) + 3.0 * (columns * rows - frames) / frames;
  };
  int best = 1;
  for (int columns = 2; columns <= frames; ++columns) {
    if (cost(columns) < cost(best)) best = columns;
  }
  return best;
}

Status check_picture_size(size_t width, size_t height) {
  if (static_cast<double>(width) * static_cast<double>(height) <= kMostPicturePixels && width <= kMostPictureSide)
    return {};
  return fail({.code = ErrorCode::kInvalidArgument,
               .cause = fmt::format("a picture of {} by {} pixels is too large", width, height),
               .remedy = "Lower --size, or show fewer frames"});
}

Bytes draw_sheet(const Host& host, const Film& film, size_t frame_count, int columns) {
  std::vector<Picture> frames(frame_count);
  host.parallel_for(frame_count, [&](size_t frame) { frames[frame] = film.draw(frame); });
  return encode_png(contact_sheet(frames, columns));
}

Report preview_report(const PreviewJob& job, const Cast& cast, const Timing& timing, size_t byte_count) {
  Json::Array panels;
  for (const Actor& actor : cast.actors) {
    panels.emplace_back(
        Json::Object{{"label", actor.label}, {"clip", actor.clip != nullptr ? Json(actor.clip->name) : Json()}});
  }
  const Clip* clip = cast.actors.back().clip;
  const std::string shown =
      clip == nullptr ? "the rest pose"
                      : fmt::format("{} of {}", count_of(timing.times_s.size(), "frame"), printable(clip->name));
  return {.text = fmt::format("Wrote {}: {}, {} kB.\n", printable(job.output), shown, (byte_count + 999) / 1000),
          .json = Json::Object{{"output", job.output},
                               {"bytes", byte_count},
                               {"panels", std::move(panels)},
                               {"times", Json::Array(timing.times_s.begin(), timing.times_s.end())}},
          .warnings = cast.warnings};
}

}  // namespace

Result<Report> run_preview(const Host& host, const PreviewJob& job, const Progress& progress) {
  const bool is_animation = extension_of(job.output) == ".gif";
  if (!is_animation && extension_of(job.output) != ".png") {
    return fail({.code = ErrorCode::kInvalidArgument,
                 .file = job.output,
                 .cause = "a preview cannot be written in this format",
                 .remedy = "End the name with .png for a contact sheet, or .gif for an animation"});
  }
  SINEW_TRY(Shot shot, parse_shot(job));
  const Host sparing = sparing_inputs(host);
  Cast cast;
  SINEW_CHECK(gather_cast(sparing, job.cast, is_animation, cast));
  SINEW_TRY(const Timing timing, plan_timing(job, longest_clip(cast.actors), is_animation, cast.warnings));
  shot.times_s = timing.times_s;

  const size_t frame_width = cast.actors.size() * shot.width;
  const int cells = is_animation ? 1 : static_cast<int>(timing.times_s.size());
  const int columns =
      std::clamp(job.columns.value_or(sheet_columns(cells, static_cast<double>(frame_width) / shot.height)), 1, cells);
  SINEW_CHECK(
      check_picture_size(frame_width * columns, static_cast<size_t>((cells + columns - 1) / columns) * shot.height));

  const Film film(cast.actors, shot);
  const Animation animation{timing.times_s.size(), timing.playing_s, [&](size_t frame) { return film.draw(frame); }};
  SINEW_TRY(const Bytes bytes, is_animation ? encode_gif(animation, host.parallel_for, progress)
                                            : Result<Bytes>(draw_sheet(host, film, timing.times_s.size(), columns)));
  SINEW_CHECK(sparing.files->write(job.output, bytes));
  return preview_report(job, cast, timing, bytes.size());
}

}  // namespace sinew
