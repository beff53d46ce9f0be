#include <fmt/format.h>

#include <algorithm>

#include "asset/limit_names.h"
#include "core/text.h"
#include "formats/bvh/bvh_document.h"

namespace sinew {
namespace {

// Beyond this, neighbouring rows would get the same time in a float.
constexpr size_t kMostRows = size_t{1} << 23U;

struct MotionHeader {
  std::optional<double> frames;
  std::string_view frame_time;
};

// The line on which the values stop filling one row a line.
struct UnevenLine {
  size_t line = 0;
  size_t values = 0;
  bool is_last = true;
};

// The two lines may come in either order, and either may be missing or blank.
MotionHeader parse_header(BvhScanner& scanner) {
  const auto value = [&] { return scanner.find_word_in_line() ? scanner.next_word() : std::string_view{}; };
  MotionHeader header;
  while (true) {
    if (scanner.accept_label("frames")) {
      header.frames = bvh_number(value());
    } else if (scanner.accept_label("frame")) {
      if (!scanner.accept_label("time")) scanner.accept_label("_time");
      header.frame_time = value();
    } else {
      return header;
    }
  }
}

// A step such as .03333 stands for 30 frames a second, unless that would shift the end of the take.
double snapped_rate(double step_s, size_t rows) {
  constexpr double kRounding = 4.5e-4;  // Under half the gap between 29.97 and 30.
  constexpr double kMostDriftRows = 0.25;
  const double tolerance = std::min(kRounding, kMostDriftRows / static_cast<double>(rows));
  const double whole = std::round(1 / step_s);
  for (const double fps : {whole, whole / 1.001}) {
    if (std::abs(fps * step_s - 1) < tolerance) return fps;
  }
  return 1 / step_s;
}

struct FrameStep {
  double seconds = 0;
  std::string doubt;  ///< Empty if the file's number is plainly right.
};

// No take has frames that last many seconds, but people do write its rate there, or milliseconds.
FrameStep step_of(std::string_view frame_time) {
  constexpr double kShortestStepS = 1e-5;
  constexpr double kLowestRate = 8;
  constexpr double kHighestRate = 1000;
  const double stated = bvh_number(frame_time).value_or(0);
  if (stated < kShortestStepS || stated > kHighestRate) {
    return {1.0 / 30, "it gives no usable time, so 30 frames a second are assumed"};
  }
  if (stated <= 1) return {stated};
  if (stated < kLowestRate) return {stated, fmt::format("each frame lasts {} seconds", frame_time)};
  const double whole = std::round(stated);
  const bool is_rate = stated == whole || std::abs(stated - whole / 1.001) < 0.005;
  return {is_rate ? 1 / stated : stated / 1000, fmt::format("{} seconds is too long for a frame, so it is taken as {}",
                                                            frame_time, is_rate ? "frames a second" : "milliseconds")};
}

void set_rate(BvhMotion& motion, std::string_view frame_time, const std::string& path, Warnings& warnings) {
  const size_t point = frame_time.find('.');
  motion.written_by_sinew = point != std::string_view::npos && frame_time.size() - point - 1 == kOwnFrameTimeDecimals;
  FrameStep step = step_of(frame_time);
  motion.fps = snapped_rate(step.seconds, std::max<size_t>(motion.rows, 1));
  if (motion.rows < 2 || step.doubt.empty()) return;
  warnings.push_back({path, "Frame Time", std::move(step.doubt),
                      "Write the seconds for one frame there, such as 0.0333333 for 30 frames a second"});
}

// Reads every value. Rows may be wrapped over lines or share one, if the header's count bears that out.
Result<std::optional<UnevenLine>> parse_values(BvhScanner& scanner, double declared_rows, BvhMotion& motion) {
  std::vector<float>& values = motion.values;
  const double declared_values = declared_rows * static_cast<double>(motion.columns);
  values.reserve(static_cast<size_t>(std::clamp(declared_values, 0.0, static_cast<double>(scanner.bytes_left()) / 2)));
  std::optional<UnevenLine> uneven;
  bool straddles = false;
  while (scanner.find_word()) {
    if (uneven) uneven->is_last = false;
    const size_t start = values.size();
    do {
      if (const std::optional<float> value = scanner.accept_number()) {
        values.push_back(*value);
      } else if (scanner.peek_word().size() == scanner.bytes_left() && values.size() > start) {
        scanner.next_word();  // The file was cut inside a number.
      } else {
        return fail(scanner.unexpected_word("a finite number"));
      }
    } while (scanner.find_word_in_line());
    const size_t count = values.size() - start;
    if (count != motion.columns && !uneven) uneven = {scanner.line(), count};
    const size_t begun = start % motion.columns;
    if (begun + count > motion.columns && (begun != 0 || count % motion.columns != 0)) straddles = true;
  }
  if (!straddles && static_cast<double>(values.size()) == declared_values) uneven.reset();
  return uneven;
}

Status check_length(const BvhMotion& motion, const ReadOptions& options) {
  const auto too_long = [&](std::string cause, std::string remedy) {
    return fail({ErrorCode::kLimitExceeded, options.path, "MOTION", std::move(cause), std::move(remedy)});
  };
  const Limits& limits = options.limits;
  if (motion.rows > kMostRows) {
    return too_long(fmt::format("the take has {} frames, and a clip holds {}", motion.rows, kMostRows),
                    "Export it in parts");
  }
  if (const uint64_t keys = uint64_t{motion.rows} * motion.columns / 3; keys > limits.keys) {
    return too_long(fmt::format("the take has {} keys, and the limit is {}", keys, limits.keys),
                    or_raise(Limit::kKeys, "Export it in parts"));
  }
  const double duration_s = static_cast<double>(std::max<size_t>(motion.rows, 1) - 1) / motion.fps;
  if (duration_s <= limits.duration_s) return {};
  return too_long(fmt::format("the take lasts {:g} s, and the limit is {} s", duration_s, limits.duration_s),
                  or_raise(Limit::kDuration, "Check its Frame Time, export it in parts"));
}

// Spares reading a take that is too long. A count that the file has no room for is not believed.
Status check_declared_length(const MotionHeader& header, size_t columns, size_t bytes, const ReadOptions& options) {
  const double rows = header.frames.value_or(0);
  if (!(rows >= 1 && 2 * rows * static_cast<double>(columns) <= static_cast<double>(bytes))) return {};
  BvhMotion declared{.columns = columns};
  declared.rows = static_cast<size_t>(rows);
  Warnings told_later;
  set_rate(declared, header.frame_time, options.path, told_later);
  return check_length(declared, options);
}

}  // namespace

Result<BvhMotion> parse_bvh_motion(BvhScanner& scanner, size_t columns, const ReadOptions& options,
                                   Warnings& warnings) {
  const MotionHeader header = parse_header(scanner);
  BvhMotion motion{.columns = columns};
  if (columns == 0) {
    if (!scanner.find_word()) return motion;
    return fail(scanner.error("there are frames, but HIERARCHY declares no channels"));
  }
  SINEW_CHECK(check_declared_length(header, columns, scanner.bytes_left(), options));
  SINEW_TRY(const std::optional<UnevenLine> uneven, parse_values(scanner, header.frames.value_or(0), motion));
  motion.rows = motion.values.size() / columns;
  if (uneven) {
    const std::string place = fmt::format("line {}", uneven->line);
    const std::string cause = fmt::format("this frame has {}, but HIERARCHY declares {}",
                                          count_of(uneven->values, "value"), count_of(columns, "channel"));
    if (!uneven->is_last || uneven->values > columns || motion.rows == 0) {
      return fail({ErrorCode::kMalformedFile, options.path, place, cause, "Export the clip again, or mend that line"});
    }
    warnings.push_back({options.path, place, cause + ", so it is left out", "The file was cut short: copy it again"});
  } else if (header.frames && *header.frames != static_cast<double>(motion.rows)) {
    const std::string cause =
        fmt::format("the header declares {} frames, but the file has {}", *header.frames, motion.rows);
    if (motion.rows == 0) return fail(scanner.error(cause, "Copy or export the file again"));
    warnings.push_back({options.path, "Frames", cause + ", which are all used", "Check that the file is complete"});
  }
  set_rate(motion, header.frame_time, options.path, warnings);
  SINEW_CHECK(check_length(motion, options));
  return motion;
}

}  // namespace sinew
